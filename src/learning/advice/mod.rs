//! Turns the coaches' numbers into sentences. The terminal and the browser show the same sentences.
//!
//! A reason is two sentences: what to do, and then why. It cites a rule of the lessons, or says that it is an exception
//! to one. It holds no cost, so that a move's one cost is the one in the verdict before it.

mod grade;
mod pattern;
pub mod solitaire;
pub mod table;
pub mod tips;

pub use self::grade::Grade;
pub use self::pattern::{ParsePatternError, Pattern};
use crate::history::{Decision, Snapshot};

/// What the coach says about the person's latest move, if the coach comments on every move of this game.
/// Working it out takes some milliseconds.
pub fn comment_if_coached(game: &Snapshot) -> Option<String> {
    if !game.summary.is_coached() {
        return None;
    }
    game.last_decision.as_ref().map(comment)
}

/// What the coach says after a move in either game: what the move cost, and why.
fn comment(decision: &Decision) -> String {
    match decision {
        Decision::Solitaire(position, spot) => solitaire::Advice::of(*position).comment(*spot),
        Decision::Table(position, played) => table::comment(position, *played),
    }
}
