//! Solitaire positions as exercises.

mod disguise;
mod generate;

use super::{Exercise, Puzzle, Topic};
use crate::cards::Dice;
use crate::coach::solitaire::Analysis;
use crate::play::advice::Grade;
use crate::play::advice::solitaire::{Advice, name};
use crate::play::lessons::card;
use crate::play::{Decision, GameName};
use crate::solitaire::{Position, Spot};
use crate::wording::capitalized;

/// In a clear position, no wrong move is nearer to the best than this.
const CLEAR_GAP: f64 = 0.5;

impl Puzzle for Position {
    const GAME: GameName = GameName::Solitaire;

    fn generate(topic: Topic, dice: &mut Dice) -> Exercise<Self> {
        generate::generate(topic, dice)
    }

    fn faced_in(decision: Decision) -> Option<Self> {
        if let Decision::Solitaire(position, _) = decision { Some(position) } else { None }
    }

    fn key(&self) -> String {
        disguise::plain(self).to_code()
    }

    fn from_key(key: &str, dice: &mut Dice) -> Option<Self> {
        Self::from_code(key).map(|position| disguise::disguised(&position, dice))
    }
}

/// Whether few moves are good, and the others are plainly not.
pub(in crate::play) fn is_clear(analysis: &Analysis) -> bool {
    let costs = analysis.moves().iter().map(|rated| analysis.best().value() - rated.value());
    let good = costs.clone().filter(|&cost| Grade::of_points(cost).is_good()).count();
    2 * good <= costs.len() && costs.filter(|&cost| cost < CLEAR_GAP).count() == good
}

/// What to say to an answer. A wrong one is told why, but not what is right.
pub fn response(topic: Topic, advice: &Advice, answer: Spot) -> [String; 2] {
    if let Topic::Lesson(..) = topic {
        return card::response(advice.position(), answer, advice.grade(answer).is_good());
    }
    let (answered, cost) = (name(answer), advice.cost(answer));
    let verdict = match advice.grade(answer) {
        Grade::Best => format!("Right: {answered} is best."),
        Grade::Good => format!("Right: {answered} is within {cost:.2} of the best, {}.", name(advice.best())),
        Grade::Inaccuracy => format!("Close, but {answered} costs {cost:.2}. Try again."),
        _ => format!("{} costs {cost:.2}. Try again.", capitalized(answered)),
    };
    [verdict, advice.objection(answer).unwrap_or_else(|| advice.reason(answer))]
}
