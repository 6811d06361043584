//! Solitaire positions as exercises.

mod appearance;
mod generate;

use strum::VariantArray;

use super::{Exercise, PracticePosition, Question, Topic};
use crate::cards::Dice;
use crate::history::Decision;
use crate::learning::advice::solitaire::{Advice, cost_in_points, move_name};
use crate::learning::advice::{Grade, Pattern};
use crate::learning::rules::{GameRule, Rule};
use crate::solitaire::by_heart::{RuleCheck, SolitaireRule};
use crate::solitaire::{Position, Spot};
use crate::wording::{GameName, capitalized};

impl PracticePosition for Position {
    const GAME: GameName = GameName::Solitaire;
    type Move = Spot;
    type Question = SolitaireQuestion;

    /// Has the coach analyze the position, so that answers can be judged.
    fn question(self, topic: Topic) -> SolitaireQuestion {
        let lesson_rule = match topic {
            Topic::Lesson(Rule(GameRule::Solitaire(rule)), _) => Some(rule),
            _ => None,
        };
        SolitaireQuestion { advice: Advice::of(self), known_rules: check_known_rules(&self, topic), lesson_rule }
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

/// What the rules say that a learner of `topic` knows: in a lesson the rules so far, and otherwise all of them.
fn check_known_rules(position: &Position, topic: Topic) -> RuleCheck {
    match topic {
        Topic::Lesson(rule, _) => RuleCheck::with_rules(position, &SolitaireRule::VARIANTS[..rule.number()]),
        Topic::Game(_) | Topic::Pattern(_) => RuleCheck::of(position),
    }
}

/// Whether the rules solve this position: the coach's move is one that they allow, and all those moves are good.
pub(in crate::learning) fn is_solved_by_rules(advice: &Advice) -> bool {
    let mut allowed = advice.position().moves().filter(|&spot| advice.is_allowed_by_rules(spot));
    advice.is_allowed_by_rules(advice.best()) && allowed.all(|spot| advice.grade(spot).is_good())
}

/// Judges the answers to a solitaire exercise.
pub struct SolitaireQuestion {
    advice: Advice,
    known_rules: RuleCheck,
    /// The rule that the exercise's lesson teaches. Answers are explained by it, and not by a rule that comes later.
    lesson_rule: Option<SolitaireRule>,
}

impl SolitaireQuestion {
    /// The coach's advice, for showing its values and forecasts.
    pub fn advice(&self) -> &Advice {
        &self.advice
    }

    fn reason(&self, spot: Spot) -> String {
        match self.lesson_rule {
            Some(rule) => self.advice.reason_by(rule, spot),
            None => self.advice.reason(spot),
        }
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

    fn right_move(&self) -> Spot {
        self.advice.best()
    }

    fn invites(&self, pattern: Pattern) -> bool {
        let advice = &self.advice;
        is_solved_by_rules(advice) && advice.position().moves().any(|spot| advice.pattern(spot) == Some(pattern))
    }

    fn is_taught(&self, answer: Spot) -> bool {
        self.known_rules.broken_by(answer).is_none()
    }

    fn response(&self, answer: Spot) -> [String; 2] {
        let answered = move_name(answer);
        let cost = cost_in_points(self.cost(answer));
        let verdict = match self.grade(answer) {
            Grade::Best => format!("Right: {answered} is best."),
            Grade::Good => format!("Right: {answered} costs only {cost}."),
            _ if self.is_taught(answer) => format!("Right by the rules that you know, though {answered} costs {cost}."),
            _ => format!("{} costs {cost}. Try again.", capitalized(answered)),
        };
        [verdict, self.reason(answer)]
    }

    fn opinion(&self, choice: Spot) -> [String; 2] {
        let [verdict, _] = if choice == self.right_move() { self.advice.hint() } else { self.advice.opinion(choice) };
        [verdict, self.reason(choice)]
    }
}
