//! Judging the answers to an exercise, in either game.

use crate::learning::advice::Grade;

/// A position with the coach's view of it. Every answer is judged by this one view, so no two verdicts disagree.
/// Each move that it is asked about must be legal.
pub trait Question<M: Copy> {
    /// In points or chips.
    fn cost(&self, answer: M) -> f64;

    fn grade(&self, answer: M) -> Grade;

    /// The strategy card's move in a lesson, and otherwise the coach's.
    fn right_move(&self) -> M;

    /// A verdict on an answer, and its reason. A wrong one is not told what is right.
    fn response(&self, answer: M) -> [String; 2];

    /// The same once the answer is out.
    fn opinion(&self, choice: M) -> [String; 2];

    fn is_right(&self, answer: M) -> bool {
        self.grade(answer).is_good()
    }
}

/// How an exercise stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt<M> {
    Fresh,
    /// The latest answer, right or wrong.
    Answered(M),
    /// The answer is out, and this move is being looked at.
    Shown(M),
}

impl<M: Copy> Attempt<M> {
    /// No `answer` asks to be shown the right one.
    pub fn after(self, answer: Option<M>, question: &impl Question<M>) -> Self {
        match (self, answer) {
            (Self::Fresh, Some(answer)) => Self::Answered(answer),
            (Self::Answered(last), Some(answer)) if !question.is_right(last) => Self::Answered(answer),
            _ => Self::Shown(answer.unwrap_or_else(|| question.right_move())),
        }
    }
}
