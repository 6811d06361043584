//! Games as JSON files, in the formats that `docs/history.md` describes: a record is one game, and an
//! archive is any number of records with their dates and marks.
//!
//! Files are read as they stream in and are checked by replay, so memory is bounded by one game and
//! nothing that did not happen gets in.

mod archive;
mod fields;
mod record;
mod source;

pub use self::archive::check;
pub(super) use self::archive::{ArchiveWriter, read_games};
pub use self::record::{read_record, write_record};
pub use self::source::MAX_FILE;
use super::session::ReplayError;
use super::storage::StorageError;

const ARCHIVE_FORMAT: &str = "blackjack-archive";

/// Why a file was not taken in.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error(transparent)]
    Io(std::io::Error),
    #[error("the file is empty")]
    Empty,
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
    /// A field is missing, or holds what it cannot. The message names it.
    #[error("{0}")]
    Field(String),
    #[error(transparent)]
    Replay(#[from] ReplayError),
    #[error("game {0} in the file: {1}")]
    InGame(u64, Box<Self>),
    #[error(transparent)]
    Storage(#[from] StorageError),
}
