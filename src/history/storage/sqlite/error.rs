//! What can be wrong with the database.

use std::io;
use std::path::Path;

use rusqlite::ErrorCode;

use crate::history::storage::StorageError;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum DatabaseError {
    #[error("it is damaged")]
    Damaged,
    #[error("it is from a newer version of blackjack, so it was not changed. Update blackjack to use it")]
    Newer,
    #[error("it is another program's database, so it was not changed")]
    Foreign,
    #[error("it or its folder is read-only")]
    ReadOnly,
    #[error("it is locked")]
    Locked,
    /// The file cannot be reached at all.
    #[error("{0}")]
    Unreachable(String),
    /// Reading or writing has failed, as on a full disk.
    #[error("{0}")]
    Disk(String),
}

/// What the program was doing with the database.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Access {
    Read,
    Write,
}

impl DatabaseError {
    /// Turns the error into the [`StorageError`] that the person sees, which names the file.
    pub(super) fn to_storage_error(&self, path: &Path, access: Access) -> StorageError {
        let place = path.display().to_string();
        let why = self.to_string();
        match (self, access) {
            (Self::Damaged, _) => StorageError::Damaged(place),
            (Self::Locked, _) => StorageError::Locked(place),
            (Self::ReadOnly | Self::Disk(_), Access::Read) => StorageError::Read { place, why },
            (Self::ReadOnly | Self::Disk(_), Access::Write) => StorageError::Write { place, why },
            (Self::Newer | Self::Foreign | Self::Unreachable(_), _) => StorageError::Unusable { place, why },
        }
    }
}

impl From<rusqlite::Error> for DatabaseError {
    fn from(error: rusqlite::Error) -> Self {
        use rusqlite::Error::{
            FromSqlConversionFailure, IntegralValueOutOfRange, InvalidColumnType, SqlInputError, Utf8Error,
        };
        match (error.sqlite_error_code(), &error) {
            (Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase), _) => Self::Damaged,
            // Our own statements fail like this only if a table, a column or a row is not as we left it.
            (Some(ErrorCode::Unknown | ErrorCode::ConstraintViolation), _) | (_, SqlInputError { .. }) => Self::Damaged,
            (_, FromSqlConversionFailure(..) | IntegralValueOutOfRange(..) | InvalidColumnType(..) | Utf8Error(..)) => {
                Self::Damaged
            }
            (Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked), _) => Self::Locked,
            (Some(ErrorCode::ReadOnly), _) => Self::ReadOnly,
            (Some(ErrorCode::CannotOpen), _) => {
                Self::Unreachable("it cannot be opened or made; check its folder's permissions".into())
            }
            _ => Self::Disk(error.to_string()),
        }
    }
}

impl From<io::Error> for DatabaseError {
    fn from(error: io::Error) -> Self {
        Self::Unreachable(error.to_string())
    }
}
