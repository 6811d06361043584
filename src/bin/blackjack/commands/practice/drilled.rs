//! What a sitting needs to know of each game.

use anyhow::Result;
use blackjack::play::advice::Grade;
use blackjack::play::advice::solitaire::Advice;
use blackjack::play::practice::table::{Question, read_answer};
use blackjack::play::practice::{self, Exercise, Puzzle, Topic};
use blackjack::{solitaire, table};
use serde::Serialize;

use crate::terminal::{self, Console, placing};

/// What came of an answer.
#[derive(Serialize)]
pub struct Marked {
    pub right: bool,
    cost: f64,
    grade: Grade,
    reason: String,
}

impl Marked {
    fn new(cost: f64, grade: Grade, [_, reason]: [String; 2]) -> Self {
        Self { right: grade.is_good(), cost, grade, reason }
    }
}

pub trait Drilled: Puzzle + Serialize {
    /// Asks a person until the answer is right. Returns false if they quit.
    fn converse(
        console: &mut Console,
        topic: Topic,
        exercise: &Exercise<Self>,
        first_try: impl FnOnce(bool),
    ) -> Result<bool>;

    fn legal_moves(&self) -> impl Serialize;

    /// Something that marks answers, and refuses a word that is no legal move.
    fn marker(self, topic: Topic) -> impl Fn(&str) -> Result<Marked>;
}

impl Drilled for solitaire::Position {
    fn converse(
        console: &mut Console,
        topic: Topic,
        exercise: &Exercise<Self>,
        first_try: impl FnOnce(bool),
    ) -> Result<bool> {
        terminal::practice::solitaire::exercise(console, topic, exercise, first_try)
    }

    fn legal_moves(&self) -> impl Serialize {
        self.moves().collect::<Vec<_>>()
    }

    fn marker(self, topic: Topic) -> impl Fn(&str) -> Result<Marked> {
        let advice = Advice::of(self);
        move |word| {
            let spot = placing::free_spot(&self, word)?;
            Ok(Marked::new(advice.cost(spot), advice.grade(spot), practice::solitaire::response(topic, &advice, spot)))
        }
    }
}

impl Drilled for table::Position {
    fn converse(
        console: &mut Console,
        topic: Topic,
        exercise: &Exercise<Self>,
        first_try: impl FnOnce(bool),
    ) -> Result<bool> {
        terminal::practice::table::exercise(console, topic, exercise, first_try)
    }

    fn legal_moves(&self) -> impl Serialize {
        self.moves()
    }

    fn marker(self, topic: Topic) -> impl Fn(&str) -> Result<Marked> {
        let question = Question::new(self, topic);
        move |word| {
            let answer = read_answer(&self, word)?;
            Ok(Marked::new(question.cost(answer), question.grade(answer), question.response(answer)))
        }
    }
}
