//! Solitaire positions as exercises.

mod appearance;
mod generate;

use super::{Exercise, PracticePosition, Question, Topic};
use crate::cards::Dice;
use crate::coach::solitaire::Analysis;
use crate::history::Decision;
use crate::learning::advice::Grade;
use crate::learning::advice::solitaire::{Advice, move_name};
use crate::learning::lessons::summary;
use crate::solitaire::{Position, Spot};
use crate::wording::{GameName, capitalized};

/// In a position with a clear answer, every move that is not good costs at least this many points.
const MIN_COST_OF_WRONG_MOVE: f64 = 0.5;

impl PracticePosition for Position {
    const GAME: GameName = GameName::Solitaire;
    type Move = Spot;
    type Question = SolitaireQuestion;

    /// Has the coach analyze the position, so that answers can be judged.
    fn question(self, topic: Topic) -> SolitaireQuestion {
        SolitaireQuestion { advice: Advice::of(self), is_lesson: topic.is_lesson() }
    }

    /// Makes a new random solitaire exercise on `topic`.
    fn generate(topic: Topic, dice: &mut Dice) -> Exercise<Self> {
        generate::new_exercise(topic, dice)
    }

    /// The position in which `decision` was made, or `None` for a decision at the table.
    fn from_decision(decision: Decision) -> Option<Self> {
        match decision {
            Decision::Solitaire(position, _) => Some(position),
            Decision::Table(..) => None,
        }
    }

    /// The code under which the position's drill is saved. Mirror images and other suits give the same code.
    fn drill_key(&self) -> String {
        appearance::standard_form(self).to_code()
    }

    /// Reads a drill's position, and mirrors it and changes its suits at random, so that it is hard to recognize.
    fn from_drill_key(key: &str, dice: &mut Dice) -> Option<Self> {
        let position = Self::from_code(key)?;
        Some(appearance::random_form(&position, dice))
    }
}

/// Whether the analyzed position makes a fair exercise: at most half of the moves are good, and all the other moves
/// are clearly worse.
pub(in crate::learning) fn has_clear_answer(analysis: &Analysis) -> bool {
    let costs = || analysis.moves().iter().map(|rated| analysis.best().value() - rated.value());
    let good_moves = costs().filter(|&cost| Grade::of_points(cost).is_good()).count();
    let cheap_moves = costs().filter(|&cost| cost < MIN_COST_OF_WRONG_MOVE).count();
    2 * good_moves <= analysis.moves().len() && cheap_moves == good_moves
}

/// Judges the answers to a solitaire exercise. A lesson explains them by the summary, and other practice by the coach.
pub struct SolitaireQuestion {
    advice: Advice,
    is_lesson: bool,
}

impl SolitaireQuestion {
    /// The coach's advice, for showing its forecasts. Returns `None` in a lesson, where the person could mistake the
    /// forecasts for the summary's worths.
    pub fn advice(&self) -> Option<&Advice> {
        if self.is_lesson { None } else { Some(&self.advice) }
    }

    /// The coach's verdict on `answer` and its reason, outside a lesson. A wrong answer is not told the best move.
    fn coach_response(&self, answer: Spot) -> [String; 2] {
        let advice = &self.advice;
        let answered = move_name(answer);
        let cost = advice.cost(answer);
        let verdict = match advice.grade(answer) {
            Grade::Best => format!("Right: {answered} is best."),
            Grade::Good => format!("Right: {answered} is within {cost:.2} of the best, {}.", move_name(advice.best())),
            Grade::Inaccuracy => format!("Close, but {answered} costs {cost:.2}. Try again."),
            Grade::Mistake | Grade::Blunder => format!("{} costs {cost:.2}. Try again.", capitalized(answered)),
        };
        [verdict, advice.objection(answer).unwrap_or_else(|| advice.reason(answer))]
    }
}

impl Question<Spot> for SolitaireQuestion {
    /// How many points less `answer` is worth than the coach's best move.
    fn cost(&self, answer: Spot) -> f64 {
        self.advice.cost(answer)
    }

    fn grade(&self, answer: Spot) -> Grade {
        self.advice.grade(answer)
    }

    /// The solution: the summary's move in a lesson, and otherwise the coach's best move.
    fn right_move(&self) -> Spot {
        if self.is_lesson { summary::recommended_move(self.advice.position()) } else { self.advice.best() }
    }

    /// The verdict on `answer` and its reason: from the summary in a lesson, and otherwise from the coach.
    fn response(&self, answer: Spot) -> [String; 2] {
        if !self.is_lesson {
            self.coach_response(answer)
        } else if self.is_right(answer) {
            summary::response_to_right_answer(self.advice.position(), answer)
        } else {
            summary::response_to_wrong_answer(self.advice.position(), answer)
        }
    }

    /// Two texts that name the solution and explain `choice`: by the summary in a lesson, and otherwise by the coach.
    fn opinion(&self, choice: Spot) -> [String; 2] {
        if self.is_lesson { summary::opinion(self.advice.position(), choice) } else { self.advice.opinion(choice) }
    }
}
