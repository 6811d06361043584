//! The trait for table strategies, and the view of the game that a strategy gets.

use std::fmt;

use super::Game;
use crate::cards::{Dice, Hand};
use crate::table::{Action, Bet, Move, Position, Seat};

/// A way of playing a seat. `examples/own_table_strategy.rs` writes one and measures it.
pub trait Strategy {
    /// Chooses the bet, before any card of the turn is dealt.
    fn bet(&mut self, view: View<'_>, dice: &mut Dice) -> Bet;

    /// Chooses whether to take another card.
    fn action(&mut self, view: View<'_>, dice: &mut Dice) -> Action;

    /// Returns a total if [`Self::action`] always hits below that total and holds otherwise. Simulations then deal the
    /// hand without calling `action`, which is much faster.
    fn holds_on(&self) -> Option<u8> {
        None
    }
}

/// The table as the seat to move sees it. The order of the deck and the deal number are out of reach.
#[derive(Clone, Copy)]
pub struct View<'a>(ViewSource<'a>);

/// Where a [`View`] gets its facts. A view of a game builds a [`Position`] only on request, because most strategies
/// need none.
#[derive(Clone, Copy)]
enum ViewSource<'a> {
    Game(&'a Game, Seat),
    Position(&'a Position),
}

impl<'a> View<'a> {
    /// The view that `seat` has of `game`.
    pub(super) const fn of_game(game: &'a Game, seat: Seat) -> Self {
        Self(ViewSource::Game(game, seat))
    }

    /// The hand of the seat to move, which is empty while the seat chooses its bet.
    pub fn hand(&self) -> Hand {
        match self.0 {
            ViewSource::Game(game, seat) => game.hand(seat.into()),
            ViewSource::Position(position) => *position.player_to_move().hand(),
        }
    }

    /// Everything that the seat to move can see. This counts the unseen cards, so it is slower than [`Self::hand`].
    pub fn position(&self) -> Position {
        match self.0 {
            ViewSource::Game(game, seat) => game.position_of(seat),
            ViewSource::Position(position) => *position,
        }
    }
}

impl Position {
    /// The move that `strategy` would make in this position.
    #[doc(hidden)]
    pub fn consult(&self, strategy: &mut dyn Strategy, dice: &mut Dice) -> Move {
        let view = View(ViewSource::Position(self));
        match self.player_to_move().bet() {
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
