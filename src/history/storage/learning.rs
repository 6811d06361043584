//! What is kept for teaching. The texts mean nothing to a storage, and the fields' names are the journal's.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::history::summary::GameId;

/// What one version of the coach found in a finished game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Findings {
    pub game: GameId,
    pub coach: u32,
    /// What all of its moves cost, in hundredths.
    pub lost: i64,
    pub mistakes: String,
}

/// A position that has been practised, and when it comes back.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Drill {
    /// No two drills have the same.
    pub position: String,
    pub pattern: String,
    /// How many right answers it has had since its last wrong one.
    pub streak: u32,
    /// `None` once it has been learnt. It is in whole microseconds.
    pub due: Option<Timestamp>,
}
