//! Why a request could not be served.

use crate::history::files::FileError;
use crate::history::{self, GameKey, StorageError};

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{0}")]
    BadAddress(String),
    #[error("there is no such {0}")]
    NotFound(&'static str),
    /// Storage has no game under a ticket, so only the run that gave it out can know it.
    #[error(
        "this address was for a game that had not been saved yet, and no longer leads to it. \
         If the game was saved later, it is in the history"
    )]
    OldTicket,
    #[error("this address does not take that kind of request")]
    WrongMethod,
    #[error("the request is larger than the limit of {0} KiB")]
    TooLarge(u64),
    /// The request was understood, and cannot be carried out.
    #[error("{0}")]
    Refused(String),
    /// The notice about saving, which every page has, gives the cause.
    #[error("nothing was opened or changed, for the reason at the top of the page")]
    Storage(#[from] StorageError),
    /// Nothing has been changed, so the request can be sent again once the data has come.
    #[error("this needs the coach, which has not been downloaded yet. Check the connection, and try again in a moment")]
    NoCoachData,
    #[error("{0}")]
    Internal(String),
}

impl Failure {
    pub fn status(&self) -> u16 {
        match self {
            Self::BadAddress(_) => 400,
            Self::NotFound(_) | Self::OldTicket | Self::Storage(StorageError::Off(_)) => 404,
            Self::WrongMethod => 405,
            Self::TooLarge(_) => 413,
            Self::Refused(_) => 422,
            Self::NoCoachData => 424,
            Self::Internal(_) => 500,
            Self::Storage(_) => 503,
        }
    }
}

impl From<history::Error> for Failure {
    fn from(error: history::Error) -> Self {
        match error {
            history::Error::Storage(trouble) => Self::Storage(trouble),
            history::Error::NoSuchGame(GameKey::Ticket(_)) => Self::OldTicket,
            history::Error::NoSuchGame(_) => Self::NotFound("game"),
            history::Error::Damaged(..) => Self::Internal(error.to_string()),
            refusal => Self::Refused(refusal.to_string()),
        }
    }
}

impl From<FileError> for Failure {
    fn from(fault: FileError) -> Self {
        match fault {
            FileError::Storage(trouble) => Self::Storage(trouble),
            fault => Self::Refused(format!("nothing was imported: {fault}")),
        }
    }
}
