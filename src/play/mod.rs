//! A person's games, as every front end plays them. The host supplies a [`Storage`] and a [`Clock`].
//!
//! Each module imports only from those above it:
//!
//! | Module | Job |
//! | --- | --- |
//! | `clock`, [`deals`] | the time, today's deal and fresh ones |
//! | `session` | an engine, the bots, and the record of their moves |
//! | `summary`, [`storage`] | what is known of a kept game without a replay, and where it is kept |
//! | `error`, `kept`, `merge` | a session with its summary, and how it gets into storage |
//! | [`ranking`], [`scores`] | which games count, and what they add up to |
//! | [`captions`], [`advice`], [`review`] | phrases about kept games, the coach's sentences, and going through a game |
//! | [`lessons`], [`practice`], `mistakes`, [`skill`] | a strategy to learn, positions to try, and what reviews add up to |
//! | [`files`] | records and archives |
//! | `keeper` | the games in play: saves every move, and answers questions about the past |

pub mod advice;
pub mod captions;
mod clock;
pub mod deals;
mod error;
pub mod files;
mod keeper;
mod kept;
pub mod lessons;
mod merge;
mod mistakes;
pub mod practice;
pub mod ranking;
pub mod review;
pub mod scores;
mod session;
pub mod skill;
pub mod storage;
mod summary;

pub use clock::Clock;
pub use error::Error;
pub use keeper::{Export, Imported, Keeper, LATEST_GAMES, SharedKeeper, Snapshot};
pub use kept::{HelpKind, KeptGame};
pub use session::{Decision, Engine, Kind, Outcome, Record, RecordedMove, Refusal, ReplayError, Session};
pub use storage::{Storage, StorageError};
pub use summary::{Entry, GameId, GameKey, Help, Summary};
