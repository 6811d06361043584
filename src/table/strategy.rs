//! What a table player is, and what it may see.

use std::fmt;

use super::{Action, Bet, Game, Move, Position, Seat};
use crate::cards::{Dice, Hand};

/// A way of playing a seat. `examples/own_table_strategy.rs` writes one and measures it.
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
pub struct View<'a>(Source<'a>);

#[derive(Clone, Copy)]
enum Source<'a> {
    Game(&'a Game, Seat),
    Position(&'a Position),
}

impl<'a> View<'a> {
    pub(super) const fn of_game(game: &'a Game, seat: Seat) -> Self {
        Self(Source::Game(game, seat))
    }

    /// The cards of the seat to move; none while it bets.
    pub fn hand(&self) -> Hand {
        match self.0 {
            Source::Game(game, seat) => game.hand(seat.into()),
            Source::Position(position) => *position.mover().hand(),
        }
    }

    /// Everything that can be seen. This counts the unseen cards, so it costs more than [`Self::hand`].
    pub fn position(&self) -> Position {
        match self.0 {
            Source::Game(game, seat) => game.position_of(seat),
            Source::Position(position) => *position,
        }
    }
}

impl Position {
    /// The move that `strategy` would make here.
    #[doc(hidden)]
    pub fn consult(&self, strategy: &mut dyn Strategy, dice: &mut Dice) -> Move {
        let view = View(Source::Position(self));
        match self.mover().bet() {
            None => Move::Bet(strategy.bet(view, dice)),
            Some(_) => strategy.action(view, dice).into(),
        }
    }
}

impl fmt::Debug for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.position().fmt(f)
    }
}
