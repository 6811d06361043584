//! What can be wrong with a file of games.

use serde_json::error::Category;

use crate::history::session::ReplayError;
use crate::history::storage::StorageError;
use crate::text::json;

/// Why a file was not read or imported.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("the file is empty")]
    Empty,
    #[error("the file is larger than the limit of {0} GiB")]
    TooLarge(u64),
    #[error("the data is larger than the limit of {0} MiB for one game")]
    GameTooLarge(u64),
    #[error(
        "this file is a database, not an export. To make an export, run `blackjack export --all` on the computer that \
         the database came from"
    )]
    Database,
    #[error(
        "this file is a JSON list, not an export. To make an export, run `blackjack export` for one game, or \
         `blackjack export --all` for all games"
    )]
    List,
    #[error("this file is a backup, not an export of one game. To add its games to yours, run `blackjack import`")]
    Archive,
    #[error("the file is incomplete: it ends in the middle of the data. Copy it or export it again")]
    CutShort,
    #[error("this file is not an export from blackjack, or it is damaged. It is not valid JSON: {0}")]
    Syntax(String),
    #[error("the {what} is from a newer version of blackjack (format version {version}). Update blackjack to read it")]
    Newer { what: &'static str, version: u64 },
    /// A field is missing or has a wrong value. The message names the field.
    #[error("{0}")]
    Field(String),
    #[error(transparent)]
    Replay(#[from] ReplayError),
    #[error("game {0} in the file: {1}")]
    InGame(usize, Box<Self>),
    #[error(transparent)]
    Storage(#[from] StorageError),
}

impl FileError {
    pub(super) fn missing_field(name: &str) -> Self {
        Self::Field(format!("missing field `{name}`"))
    }
}

impl From<serde_json::Error> for FileError {
    fn from(error: serde_json::Error) -> Self {
        match error.classify() {
            Category::Io => Self::Io(error.into()),
            Category::Eof => Self::CutShort,
            Category::Syntax => Self::Syntax(error.to_string()),
            Category::Data => Self::Field(json::safe_message(&error)),
        }
    }
}

impl From<json::JsonError> for FileError {
    fn from(error: json::JsonError) -> Self {
        Self::Field(error.to_string())
    }
}
