//! Trying a solitaire game again from one of its moves.

use crate::cards::{Card, DealNumber, Deck};
use crate::solitaire::{Board, MoveError, Position, Spot};

/// A solitaire game that goes on from a position, with the unseen cards shuffled again. A rerun is never saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rerun {
    /// The position before the latest move. Until a move is made, this is the starting position.
    before_last_move: Position,
    last_move: Option<Spot>,
    /// The deal that gives the order of the cards to come.
    shuffle: DealNumber,
}

impl Rerun {
    /// The message to show before the first move of a rerun.
    pub const INTRODUCTION: &str = "The cards after this one are shuffled again. Nothing here is saved or ranked.";

    /// Starts a rerun at `start`. The cards after the card in hand come in the order of the deal `shuffle`.
    pub fn new(start: Position, shuffle: DealNumber) -> Self {
        Self { before_last_move: start, last_move: None, shuffle }
    }

    /// The number of the deal that gives the order of the cards to come.
    pub fn shuffle(&self) -> DealNumber {
        self.shuffle
    }

    /// The position before the latest move, and that move. Until a move is made, returns the start and `None`.
    pub fn last_position_and_move(&self) -> (Position, Option<Spot>) {
        (self.before_last_move, self.last_move)
    }

    /// The board after all the moves so far.
    pub fn board(&self) -> Board {
        let after_last_move = self.last_move.and_then(|spot| self.before_last_move.after(spot).ok());
        after_last_move.unwrap_or(*self.before_last_move.board())
    }

    /// The position in which the next move is to be made, or `None` once the grid is full. After the first move, the
    /// card in hand is the first card of the shuffle that is not on the board.
    pub fn position(&self) -> Option<Position> {
        if self.last_move.is_none() {
            return Some(self.before_last_move);
        }
        let board = self.board();
        let mut deck = Deck::new(&self.shuffle.into());
        for _ in Card::all() {
            if let Ok(position) = Position::new(board, deck.draw()) {
                return Some(position);
            }
        }
        None
    }

    /// Returns the rerun after the card in hand is played on `spot`. Fails if the spot is taken or the game is over.
    pub fn play(&self, spot: Spot) -> Result<Self, MoveError> {
        let position = self.position().ok_or(MoveError::GameOver)?;
        position.after(spot)?;
        Ok(Self { before_last_move: position, last_move: Some(spot), shuffle: self.shuffle })
    }
}
