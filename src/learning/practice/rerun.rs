//! Trying again from a move of a past game.

use crate::cards::{Card, DealNumber, Deck};
use crate::solitaire::{Board, MoveError, Position, Spot};

/// A game that is kept nowhere. It goes on from a position, with the unseen cards shuffled afresh.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rerun {
    /// The position of the latest move, or before any the first.
    from: Position,
    played: Option<Spot>,
    shuffle: DealNumber,
}

impl Rerun {
    pub const INTRODUCTION: &str = "The cards after this one are shuffled afresh. Nothing here is saved or ranked.";

    pub fn new(from: Position, shuffle: DealNumber) -> Self {
        Self { from, played: None, shuffle }
    }

    pub fn shuffle(&self) -> DealNumber {
        self.shuffle
    }

    /// The latest move, if there has been one, and the position that it was or will be made in.
    pub fn latest(&self) -> (Position, Option<Spot>) {
        (self.from, self.played)
    }

    pub fn board(&self) -> Board {
        self.played.and_then(|spot| self.from.after(spot).ok()).unwrap_or(*self.from.board())
    }

    /// `None` once the grid is full. The next card is the shuffle's first that is not on the board.
    pub fn position(&self) -> Option<Position> {
        if self.played.is_none() {
            return Some(self.from);
        }
        let (board, mut deck) = (self.board(), Deck::new(&self.shuffle.into()));
        Card::all().find_map(|_| Position::new(board, deck.draw()).ok())
    }

    pub fn play(&self, spot: Spot) -> Result<Self, MoveError> {
        let from = self.position().ok_or(MoveError::GameOver)?;
        from.after(spot).map(|_| Self { from, played: Some(spot), shuffle: self.shuffle })
    }
}
