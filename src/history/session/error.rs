//! Why a move, or a list of them, cannot be played.

use crate::cards::{Card, DealError, ParseCardError};
use crate::table::{Bot, Move};
use crate::{solitaire, table};

/// Why a move was not played.
#[derive(Debug, thiserror::Error)]
pub enum RefusedMove {
    #[error(transparent)]
    NotASpot(#[from] solitaire::ParseSpotError),
    #[error(transparent)]
    NotAMove(#[from] table::ParseMoveError),
    #[error(transparent)]
    Solitaire(#[from] solitaire::MoveError),
    #[error(transparent)]
    Table(#[from] table::MoveError),
    #[error("that move belongs to the other game (solitaire and the table game have different moves)")]
    OtherGame,
    #[error("the game is over")]
    GameOver,
    #[error("the {0} bot would play {1} here")]
    WrongBotMove(Bot, Move),
}

/// Why a written game cannot have happened.
#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    #[error("deck: {0}")]
    Deck(DealError),
    #[error("move {number}, {word}: {refusal}")]
    Move { number: usize, word: String, refusal: RefusedMove },
    #[error("the moves end in the middle of a bot's turn")]
    MidTurn,
    #[error(transparent)]
    NotACard(#[from] ParseCardError),
    #[error("card {number} is listed as {listed}, but this deal gives {dealt}")]
    Card { number: usize, listed: Card, dealt: Card },
    #[error("{listed} cards are listed, but the moves deal {dealt}")]
    CardCount { listed: usize, dealt: usize },
}
