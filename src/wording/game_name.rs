//! Telling the two games apart.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::text::quote;

/// One of the two games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GameName {
    Solitaire,
    Table,
}

impl GameName {
    pub const ALL: [Self; 2] = [Self::Solitaire, Self::Table];
}

impl fmt::Display for GameName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Solitaire { "solitaire" } else { "table" })
    }
}

/// A word that names neither game.
#[derive(Debug, thiserror::Error)]
#[error("{0} is not a game: use solitaire or table")]
pub struct ParseGameError(String);

impl FromStr for GameName {
    type Err = ParseGameError;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let named = Self::ALL.into_iter().find(|game| game.to_string() == word);
        named.ok_or_else(|| ParseGameError(quote(word)))
    }
}
