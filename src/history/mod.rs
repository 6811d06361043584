//! A person's saved games, for every front end. The front end supplies a [`Storage`] and a [`Clock`].
//!
//! Each module imports only from the rows above it:
//!
//! | Module | Job |
//! | --- | --- |
//! | `clock`, [`deals`] | the time, today's deal and random deals |
//! | `session` | one game in play, with the bots and the record of all moves |
//! | `challenge` | a friend's result on a deal, with the moves that prove it |
//! | `summary`, [`storage`] | what is known about a game without a replay, and where games are stored |
//! | `error`, `saved_game`, `merge`, `duplicates` | a session together with its summary, and how it gets into a storage |
//! | [`files`] | games as JSON files |
//! | `store` | the games in memory: saves every move, and tries again after a failure |
//! | [`lookup`], [`export`], [`import`] | finding games, and exporting and importing them |
//! | [`ranking`], [`daily`], [`scores`], [`captions`] | which games count, what they add up to, and phrases about them |

pub mod captions;
mod challenge;
mod clock;
pub mod daily;
pub mod deals;
mod duplicates;
mod error;
pub mod export;
pub mod files;
pub mod import;
pub mod lookup;
mod merge;
pub mod ranking;
mod saved_game;
pub mod scores;
mod session;
pub mod storage;
mod store;
mod summary;

pub use self::challenge::{Challenge, ChallengeError};
pub use self::clock::Clock;
pub use self::error::Error;
pub use self::saved_game::{HelpKind, SavedGame};
pub use self::session::{Decision, Engine, GameKind, Outcome, Record, RecordedMove, RefusedMove, ReplayError, Session};
pub use self::storage::{Storage, StorageError};
pub use self::store::{GameStore, SharedStore, Snapshot};
pub(crate) use self::summary::in_microseconds;
pub use self::summary::{GameId, GameKey, Help, ListEntry, Marks, Summary};
