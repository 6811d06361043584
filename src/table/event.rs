//! The events of a round, for front ends to show.

use super::{Action, Actor, Bet, Hunt, Seat};
use crate::cards::Hand;

/// Something that happened at the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A turn begins.
    TurnStarted(Actor),
    /// A player bet.
    Bet(Seat, Bet),
    /// The dealer chose its target, by this strategy.
    Targeted(Seat, Hunt),
    /// The deck ran out and was shuffled, during the deal that comes next.
    Shuffled,
    /// A hand got its first two cards, or one more after a hit. The event holds the whole hand.
    Dealt(Actor, Hand),
    /// Someone chose to hit or hold. The number counts the decisions of the turn, from 1.
    Decided(Actor, usize, Action),
    /// A turn is over, with this hand.
    TurnEnded(Actor, Hand),
    /// The bets were settled; [`Game::standing`](super::Game::standing) has the results.
    Settled,
}
