//! What is stored for reviews and practice. A storage does not look inside the strings.
//!
//! The journal and the archive write these types with serde, so renaming a field would change their formats.

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use crate::history::summary::GameId;
use crate::text::json;

/// What one version of the coach found in a finished game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Findings {
    pub game: GameId,
    /// The version of the coach that reviewed the game.
    pub coach: u32,
    /// The total cost of the game's moves, in hundredths of a point or a chip.
    pub lost: i64,
    /// The mistakes, in the form that `learning/mistakes.rs` writes.
    pub mistakes: String,
}

/// A position that has been practised, and when it comes back.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Drill {
    /// The position as a code. No two drills have the same position.
    pub position: String,
    /// The name of the kind of mistake that the position teaches.
    pub pattern: String,
    /// The number of right answers since the last wrong answer.
    #[serde(deserialize_with = "json::whole_number")]
    pub streak: u32,
    /// When the position comes back, in whole microseconds. It is `None` once the position has been learnt.
    #[serde(default, deserialize_with = "json::timestamp")]
    pub due: Option<Timestamp>,
}

impl Drill {
    /// Whether the drill is due far later than any real wait allows, which means that a clock was wrong.
    pub fn has_wrong_date(&self, now: Timestamp) -> bool {
        const LONGER_THAN_ANY_WAIT: SignedDuration = SignedDuration::from_hours(60 * 24);
        self.due.is_some_and(|due| due.duration_since(now) > LONGER_THAN_ANY_WAIT)
    }
}

/// What a person has earned besides games.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Practice {
    pub drills: Vec<Drill>,
    /// The names of the completed lessons.
    pub lessons_done: Vec<String>,
}

impl Practice {
    pub fn is_empty(&self) -> bool {
        self.drills.is_empty() && self.lessons_done.is_empty()
    }
}
