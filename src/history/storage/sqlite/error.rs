//! What can be wrong with the database.

use std::io;
use std::path::Path;

use crate::history::{GameId, StorageError};
use rusqlite::ErrorCode;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum DatabaseError {
    #[error("it is damaged, and was left untouched (move it away to start a new one)")]
    Damaged,
    #[error("it is from a newer version of blackjack, and was left untouched")]
    Newer,
    #[error("it is another program's database, and was left untouched")]
    Foreign,
    #[error(
        "it is missing or empty, but a -wal file beside it may hold its latest games: put the two together again, or move that away"
    )]
    StrayLog,
    #[error("game {0} is damaged")]
    DamagedGame(GameId),
    #[error("it or its folder is read-only")]
    ReadOnly,
    #[error("it is locked")]
    Locked,
    #[error("{0}")]
    /// An error from the operating system.
    System(String),
    #[error("{0}")]
    Sqlite(String),
}

/// What the program was doing with the database.
#[derive(Clone, Copy)]
pub(super) enum Access {
    Read,
    Write,
}

impl DatabaseError {
    /// Whether the file's contents cause the error, which then lasts until the file changes.
    pub(super) fn is_in_contents(&self) -> bool {
        matches!(self, Self::Damaged | Self::Newer | Self::Foreign | Self::StrayLog)
    }

    /// Turns the error into the [`StorageError`] that the person sees, which names the file.
    pub(super) fn to_storage_error(&self, path: &Path, access: Access) -> StorageError {
        let place = path.display().to_string();
        let why = self.to_string();
        match (self, access) {
            (Self::DamagedGame(id), _) => StorageError::DamagedGame(*id),
            (Self::Locked, _) => StorageError::Locked(place),
            (Self::ReadOnly | Self::Sqlite(_), Access::Read) => StorageError::Read { place, why },
            (Self::ReadOnly | Self::Sqlite(_), Access::Write) => StorageError::Write { place, why },
            _ => StorageError::Unusable { place, why },
        }
    }
}

impl From<rusqlite::Error> for DatabaseError {
    fn from(error: rusqlite::Error) -> Self {
        use rusqlite::Error::{FromSqlConversionFailure, IntegralValueOutOfRange, InvalidColumnType, Utf8Error};
        match (error.sqlite_error_code(), &error) {
            (Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase), _) => Self::Damaged,
            (_, FromSqlConversionFailure(..) | IntegralValueOutOfRange(..) | InvalidColumnType(..) | Utf8Error(..)) => {
                Self::Damaged
            }
            (Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked), _) => Self::Locked,
            (Some(ErrorCode::ReadOnly), _) => Self::ReadOnly,
            (Some(ErrorCode::CannotOpen), _) => {
                Self::System("it cannot be opened or made; check its folder's permissions".into())
            }
            _ => Self::Sqlite(error.to_string()),
        }
    }
}

impl From<io::Error> for DatabaseError {
    fn from(error: io::Error) -> Self {
        Self::System(error.to_string())
    }
}
