//! A person's game of solitaire.

use blackjack::cards::{Deal, DealError};
use blackjack::solitaire::{Game, MoveError, Spot};

pub struct SolitaireSession {
    game: Game,
    deal: Deal,
}

impl SolitaireSession {
    pub fn new(deal: Deal) -> Result<Self, DealError> {
        Ok(Self { game: Game::new(&deal)?, deal })
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn deal(&self) -> &Deal {
        &self.deal
    }

    pub fn place(&mut self, spot: Spot) -> Result<(), MoveError> {
        self.game.apply(spot)
    }
}
