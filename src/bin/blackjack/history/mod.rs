//! The games that have been played, in SQLite. `docs/history.md` describes the schema.

mod database;
mod keeper;
mod listing;
mod scores;
mod store;

pub use keeper::{Keeper, KeptGame, MovedOn};
pub use listing::{Entry, Filter};
pub use scores::Scores;
pub use store::{GameId, Store};
