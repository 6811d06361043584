//! The coaches' numbers in words, for the terminal and the browser alike.

#[cfg(test)]
mod claims;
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
    game.last_decision.as_ref().filter(|_| game.summary.is_coached()).map(comment)
}

/// What the coach says after a move.
pub fn comment(decision: &Decision) -> String {
    match decision {
        Decision::Solitaire(position, spot) => solitaire::Advice::of(*position).comment(*spot),
        Decision::Table(position, choice) => {
            table::comment(position, &table::analysis_to_comment(position, *choice), *choice)
        }
    }
}
