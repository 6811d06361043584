//! Judging the answers to an exercise, in either game.

use crate::learning::advice::{Grade, Pattern};

/// An exercise's position with the coach's analysis of it. One analysis judges every answer, so that no two verdicts
/// disagree. `M` is the game's type of move, and every move that is passed to a method must be legal.
pub trait Question<M: Copy> {
    /// How much less `answer` is worth than the coach's best move, in points or chips.
    fn cost(&self, answer: M) -> f64;

    /// The grade of `answer`, from best to blunder.
    fn grade(&self, answer: M) -> Grade;

    /// The move to show as the solution.
    fn right_move(&self) -> M;

    /// The verdict on `answer`, and the reason for that verdict.
    fn response(&self, answer: M) -> [String; 2];

    /// A verdict on `choice` and its reason, for a person who has asked for the solution.
    /// The text may name the solution.
    fn opinion(&self, choice: M) -> [String; 2];

    /// Whether some move here is a mistake with this `pattern`, which the rules avoid. A drill that an older coach made
    /// may have a pattern for which that is not so.
    fn invites(&self, pattern: Pattern) -> bool;

    /// Whether the rules that the learner has been taught lead to `answer`.
    fn is_taught(&self, answer: M) -> bool;

    /// Whether `answer` solves the exercise. Any good move does, and a learner who follows the rules is never wrong.
    fn is_right(&self, answer: M) -> bool {
        self.grade(answer).is_good() || self.is_taught(answer)
    }
}

/// How far a person has got with an exercise in the browser.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt<M> {
    /// The person has not answered yet.
    Unanswered,
    /// This is the person's latest answer, which may be right or wrong.
    Answered(M),
    /// The person knows the solution, and is looking at the coach's opinion of this move.
    Revealed(M),
}

impl<M: Copy> Attempt<M> {
    /// The state after the person's next `answer`, where `None` asks for the solution. Once the exercise is solved or
    /// revealed, a further answer only chooses the move to look at.
    pub fn after(self, answer: Option<M>, question: &impl Question<M>) -> Self {
        let Some(answer) = answer else { return Self::Revealed(question.right_move()) };
        match self {
            Self::Unanswered => Self::Answered(answer),
            Self::Answered(previous) if !question.is_right(previous) => Self::Answered(answer),
            Self::Answered(_) | Self::Revealed(_) => Self::Revealed(answer),
        }
    }
}
