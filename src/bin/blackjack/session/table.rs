//! A person's game at the table, beside two bots.

use blackjack::cards::Deal;
use blackjack::roster;
use blackjack::table::{Bot, Game, Move, MoveError, Seat, Waiting};

pub struct TableSession {
    game: Game,
    deal: Deal,
    bots: Bot,
}

impl TableSession {
    pub fn new(deal: Deal, bots: Bot) -> Self {
        Self { game: Game::new(&deal, [None, Some(bots), Some(bots)]), deal, bots }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn deal(&self) -> &Deal {
        &self.deal
    }

    pub fn bots(&self) -> Bot {
        self.bots
    }

    /// Makes the person's move and, if that ends their turn, plays out the round.
    pub fn play(&mut self, choice: Move) -> Result<(), MoveError> {
        self.game.apply(choice)?;
        let mut bot = roster::table_strategy(self.bots);
        while self.game.waiting() != Waiting::Action(Seat::Player1)
            && let Some(choice) = self.game.consult(&mut *bot)
        {
            self.game.apply(choice)?;
        }
        Ok(())
    }

    pub fn next_round(&mut self) -> Result<(), MoveError> {
        self.game.next_round()
    }
}
