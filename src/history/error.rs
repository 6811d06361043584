//! What can go wrong with a person's games.

use super::session::{RefusedMove, ReplayError};
use super::storage::StorageError;
use super::summary::{GameId, GameKey};
use crate::cards::DealError;

/// Why a game could not be found, begun or played.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Storage(#[from] StorageError),
    #[error(transparent)]
    Deal(#[from] DealError),
    #[error(transparent)]
    Refused(#[from] RefusedMove),
    #[error("there is no game {0}")]
    NoSuchGame(GameKey),
    #[error("no game has been played yet")]
    NoGames,
    #[error("there is no unfinished game")]
    NothingToResume,
    #[error("game {0} is over")]
    Over(GameKey),
    /// The game has had moves that the caller has not seen.
    #[error("game {0} was continued in another window or program, so this move was not played")]
    ChangedElsewhere(GameKey),
    #[error("game {0} is damaged: {1}")]
    Damaged(GameId, ReplayError),
    #[error("a new game cannot start, because {0} games are not saved yet, and that is the limit")]
    TooManyUnsaved(usize),
}
