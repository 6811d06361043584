//! Why a simulation fails.

use super::BotFailure;
use crate::cards::DealNumber;
use crate::{quote, solitaire};

/// Why a simulation could not start, or stopped.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No built-in player has this name. The second field lists those that exist.
    #[error("{} is not a player of this game: use {}", quote(.0), .1)]
    UnknownPlayer(String, String),
    /// The number of these things is not from 1 to this limit.
    #[error("the number of {0} must be from 1 to {1}")]
    OutOfRange(&'static str, u64),
    /// The last game's deal number would be too high.
    #[error("the seed plus the games goes past the last deal number, {}", DealNumber::MAX)]
    PastLastDeal,
    /// A Rust strategy named a taken spot in this deal.
    #[error("a strategy made an illegal move in deal {0}: {1}")]
    IllegalMove(DealNumber, solitaire::MoveError),
    /// An outside bot misbehaved.
    #[error(transparent)]
    Bot(Box<BotFailure>),
    /// A thread could not be started, or the observer failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}
