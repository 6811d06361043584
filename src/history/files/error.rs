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
    #[error("it is larger than the limit of {0} MiB for one game")]
    GameTooLarge(u64),
    #[error("this is a database, not an export: run `blackjack export --all` where it is kept")]
    Database,
    #[error("this is a list, not an export: `blackjack export` writes one game, and with --all every game")]
    List,
    #[error("this is an archive of games, not one game's record: `blackjack import` takes it in")]
    Archive,
    #[error("the file ends too soon, as if it had been cut short")]
    CutShort,
    #[error("not valid JSON: {0}")]
    Syntax(String),
    #[error("the {what} has format version {version}: update blackjack to read it")]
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
