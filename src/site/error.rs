//! The reasons why a request cannot be served.

use crate::history::files::FileError;
use crate::history::{self, GameKey, StorageError};

/// Why a request cannot be served. The error page shows the message.
#[derive(Debug, thiserror::Error)]
pub enum RequestError {
    #[error("{0}")]
    BadAddress(String),
    #[error("there is no such {0}")]
    NotFound(&'static str),
    /// The address names an unsaved game by a ticket that is no longer known. Tickets are never stored, so only the
    /// run of the program that gave one out can know it.
    #[error(
        "this address was for a game that had not been saved yet, and no longer leads to it. \
         If the game was saved later, it is in the history"
    )]
    ExpiredTicket,
    #[error("this address does not take that kind of request")]
    WrongMethod,
    #[error("the request is larger than the limit of {0} KiB")]
    TooLarge(u64),
    /// The request was understood, but cannot be carried out.
    #[error("{0}")]
    Refused(String),
    /// The saved games cannot be reached. The notice at the top of every page gives the cause.
    #[error(
        "nothing was opened or changed, because the saved games cannot be used. The notice at the top of the page \
         says why"
    )]
    Storage(#[from] StorageError),
    /// The static site has not downloaded the coach's data yet. Nothing has been changed, so the request can be sent
    /// again later.
    #[error(
        "this page needs the coach, which has not been downloaded yet. Check the connection, and try again in a moment"
    )]
    NoCoachData,
    #[error("{0}")]
    Internal(String),
}

impl RequestError {
    /// The HTTP status code for this error.
    pub fn status(&self) -> u16 {
        match self {
            Self::BadAddress(_) => 400,
            Self::NotFound(_) | Self::ExpiredTicket | Self::Storage(StorageError::TurnedOff(_)) => 404,
            Self::WrongMethod => 405,
            Self::TooLarge(_) => 413,
            Self::Refused(_) => 422,
            Self::NoCoachData => 424,
            Self::Internal(_) => 500,
            Self::Storage(_) => 503,
        }
    }
}

impl From<history::Error> for RequestError {
    fn from(error: history::Error) -> Self {
        match error {
            history::Error::Storage(cause) => Self::Storage(cause),
            history::Error::NoSuchGame(GameKey::Ticket(_)) => Self::ExpiredTicket,
            history::Error::NoSuchGame(_) => Self::NotFound("game"),
            history::Error::Damaged(..) => Self::Internal(error.to_string()),
            other => Self::Refused(other.to_string()),
        }
    }
}

impl From<FileError> for RequestError {
    fn from(error: FileError) -> Self {
        match error {
            FileError::Storage(cause) => Self::Storage(cause),
            other => Self::Refused(format!("nothing was imported: {other}")),
        }
    }
}
