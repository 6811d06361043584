//! Solitaire positions as exercises.

mod disguise;
mod generate;

use super::{Exercise, Puzzle, Question, Topic};
use crate::cards::Dice;
use crate::coach::solitaire::Analysis;
use crate::history::Decision;
use crate::learning::advice::Grade;
use crate::learning::advice::solitaire::{Advice, name};
use crate::learning::lessons::card;
use crate::solitaire::{Position, Spot};
use crate::wording::GameName;
use crate::wording::capitalized;

/// In a clear position, no wrong move is nearer to the best than this.
const CLEAR_GAP: f64 = 0.5;

impl Puzzle for Position {
    const GAME: GameName = GameName::Solitaire;
    type Move = Spot;
    type Question = SolitaireQuestion;

    fn question(self, topic: Topic) -> SolitaireQuestion {
        SolitaireQuestion { advice: Advice::of(self), is_lesson: matches!(topic, Topic::Lesson(..)) }
    }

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
pub(in crate::learning) fn is_clear(analysis: &Analysis) -> bool {
    let costs = analysis.moves().iter().map(|rated| analysis.best().value() - rated.value());
    let good = costs.clone().filter(|&cost| Grade::of_points(cost).is_good()).count();
    2 * good <= costs.len() && costs.filter(|&cost| cost < CLEAR_GAP).count() == good
}

pub struct SolitaireQuestion {
    advice: Advice,
    is_lesson: bool,
}

impl SolitaireQuestion {
    /// `None` in a lesson, where the coach's forecasts would be taken for the card's worths.
    pub fn advice(&self) -> Option<&Advice> {
        (!self.is_lesson).then_some(&self.advice)
    }
}

impl Question<Spot> for SolitaireQuestion {
    fn cost(&self, answer: Spot) -> f64 {
        self.advice.cost(answer)
    }

    fn grade(&self, answer: Spot) -> Grade {
        self.advice.grade(answer)
    }

    fn right_move(&self) -> Spot {
        if self.is_lesson { card::choice(self.advice.position()) } else { self.advice.best() }
    }

    fn opinion(&self, choice: Spot) -> [String; 2] {
        if self.is_lesson { card::opinion(self.advice.position(), choice) } else { self.advice.opinion(choice) }
    }

    fn response(&self, answer: Spot) -> [String; 2] {
        let Some(advice) = self.advice() else {
            return card::response(self.advice.position(), answer, self.is_right(answer));
        };
        let (answered, cost) = (name(answer), advice.cost(answer));
        let verdict = match advice.grade(answer) {
            Grade::Best => format!("Right: {answered} is best."),
            Grade::Good => format!("Right: {answered} is within {cost:.2} of the best, {}.", name(advice.best())),
            Grade::Inaccuracy => format!("Close, but {answered} costs {cost:.2}. Try again."),
            _ => format!("{} costs {cost:.2}. Try again.", capitalized(answered)),
        };
        [verdict, advice.objection(answer).unwrap_or_else(|| advice.reason(answer))]
    }
}
