//! What a solitaire player can see.

use serde::{Deserialize, Serialize};

use super::{Board, BoardError, MoveError, Spot};
use crate::cards::{Card, Unseen};

/// A board and the card to play on it. It holds nothing about the order of the deck.
///
/// Serde reads and writes a position in the form given in `docs/positions.md`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "Written", try_from = "Written")]
pub struct Position {
    pub(super) board: Board,
    pub(super) card: Card,
}

impl Position {
    /// The position in which `card` is to be placed on `board`.
    ///
    /// # Errors
    /// When the grid is full or the card is already on the board.
    pub fn new(board: Board, card: Card) -> Result<Self, BoardError> {
        if board.cards().any(|placed| placed == card) {
            Err(BoardError::Repeated(card))
        } else if board.is_full() {
            Err(BoardError::Full)
        } else {
            Ok(Self { board, card })
        }
    }

    /// The cards placed so far.
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// The card to play.
    pub const fn card(&self) -> Card {
        self.card
    }

    /// The legal moves: every free grid spot, then the first free discard spot. There is always at least one.
    pub fn moves(&self) -> impl Iterator<Item = Spot> {
        self.board.free_grid_spots().chain(self.board.free_discard())
    }

    /// Counts, by value, the cards that are neither on the board nor the card to play.
    pub fn unseen(&self) -> Unseen {
        Unseen::full_deck_without(self.board.cards().chain([self.card]))
    }

    /// The board as it would be with the card on `spot`.
    ///
    /// # Errors
    /// When the spot is taken.
    pub fn after(&self, spot: Spot) -> Result<Board, MoveError> {
        self.board.with_card(spot, self.card)
    }
}

/// A solitaire position as it is written in JSON, not yet checked against the rules.
#[derive(Serialize, Deserialize)]
#[serde(tag = "game", rename = "solitaire")]
struct Written {
    grid: Vec<Option<Card>>,
    #[serde(default)]
    discards: Vec<Card>,
    card: Card,
}

impl From<Position> for Written {
    fn from(Position { board, card }: Position) -> Self {
        let grid = Spot::grid().map(|spot| board.card(spot)).collect();
        let discards = Spot::discards().filter_map(|spot| board.card(spot)).collect();
        Self { grid, discards, card }
    }
}

impl TryFrom<Written> for Position {
    type Error = BoardError;

    fn try_from(written: Written) -> Result<Self, Self::Error> {
        Self::new(Board::new(written.grid, written.discards)?, written.card)
    }
}
