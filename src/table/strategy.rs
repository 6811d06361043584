//! What a table player is, and what it may see.

use std::fmt;

use super::{Action, Bet, Game, Position, Seat};
use crate::cards::{Dice, Hand};

/// A way of playing a seat. `examples/table_by_heart.rs` writes one and measures it.
pub trait Strategy {
    /// Chooses the stake, before any card of the turn is dealt.
    fn bet(&mut self, view: View<'_>, dice: &mut Dice) -> Bet;

    /// Chooses whether to take another card.
    fn action(&mut self, view: View<'_>, dice: &mut Dice) -> Action;

    /// A promise that [`Self::action`] always hits below this total and holds from it. Simulations
    /// then deal the hand without asking, which is much faster.
    fn holds_on(&self) -> Option<u8> {
        None
    }
}

/// The table as the seat to move sees it. The order of the deck and the deal number are out of reach.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(super) game: &'a Game,
    pub(super) seat: Seat,
}

impl View<'_> {
    /// The cards of the seat to move; none while it bets.
    pub fn hand(&self) -> Hand {
        self.game.hand(self.seat.into())
    }

    /// Everything that can be seen. This counts the unseen cards, so it costs more than [`Self::hand`].
    pub fn position(&self) -> Position {
        self.game.position_of(self.seat)
    }
}

impl fmt::Debug for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.position().fmt(f)
    }
}
