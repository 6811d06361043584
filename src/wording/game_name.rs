//! Telling the two games apart.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::text::quote;

/// One of the two games. In text and JSON it is `solitaire` or `table`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum GameName {
    Solitaire,
    Table,
}

impl GameName {
    pub const ALL: [Self; 2] = [Self::Solitaire, Self::Table];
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
