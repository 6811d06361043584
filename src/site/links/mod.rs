//! Every address of the site, and how to write and parse it. `docs/web.md` says which addresses are stable.

mod learning;
mod parse;
mod route;
#[cfg(test)]
mod tests;
mod write;

use std::fmt::Display;

pub use self::learning::{LearnRoute, PracticeState, RerunOrigin};
pub use self::parse::Address;
pub use self::route::{DeleteScope, ExportScope, GameAction, GameRoute, HistoryQuery, Route};
pub use self::write::Links;
use super::error::RequestError;
use crate::history::GameKey;
use crate::text::quote;

/// An address in parts, before they are joined in the way that the hosting needs.
struct AddressParts {
    /// The path, without a slash at the start.
    path: String,
    /// The parameters of the query. A `None` is left out.
    query: Vec<Option<String>>,
}

impl AddressParts {
    fn new(path: impl Into<String>, query: Vec<Option<String>>) -> Self {
        Self { path: path.into(), query }
    }
}

/// Writes `name=value` for a query, if there is a value. No value in the site's addresses needs escaping.
fn query_param(name: &str, value: Option<impl Display>) -> Option<String> {
    value.map(|value| format!("{name}={value}"))
}

/// Writes a query parameter that has no value, such as `hint`, if `is_set` is true.
fn query_flag(name: &str, is_set: bool) -> Option<String> {
    is_set.then(|| name.into())
}

/// Parses the segment of a path that names a game, such as the `7` in `games/7`.
fn parse_game_key(segment: &str) -> Result<GameKey, RequestError> {
    GameKey::parse(segment).ok_or_else(|| {
        RequestError::BadAddress(format!("{} is not a game's ID, which is a whole number", quote(segment)))
    })
}
