//! What a sitting needs to know of each game.

use anyhow::Result;
use blackjack::learning::advice::Grade;
use blackjack::learning::practice::{self, Exercise, Puzzle, Question, Topic};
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
    pub fn new<M: Copy>(question: &impl Question<M>, answer: M) -> Self {
        let [_, reason] = question.response(answer);
        Self { right: question.is_right(answer), cost: question.cost(answer), grade: question.grade(answer), reason }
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

    /// Refuses a word that is no legal move.
    fn read_answer(&self, word: &str) -> Result<Self::Move>;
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

    fn read_answer(&self, word: &str) -> Result<solitaire::Spot> {
        placing::free_spot(self, word)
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

    fn read_answer(&self, word: &str) -> Result<table::Move> {
        Ok(practice::table::read_answer(self, word)?)
    }
}
