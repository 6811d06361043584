//! The trait for the dealer's strategies.

use std::fmt;
use std::hint::select_unpredictable;

use crate::table::{Bet, Seat};

/// The name of a dealer strategy. It is displayed as `highest bidder` or `top winner`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Hunt {
    /// The target has this round's highest bet.
    HighestBidder,
    /// The target has the highest net wins.
    TopWinner,
}

impl fmt::Display for Hunt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::HighestBidder => "highest bidder",
            Self::TopWinner => "top winner",
        })
    }
}

/// A way of choosing the one player whom the dealer tries to beat.
///
/// Saved games are replayed under today's rules, so a new strategy must be a new option of the game, the position and
/// the record. If bets can change its target, `coach/table/rivals.rs` must learn how.
pub(crate) trait DealerStrategy: Sync {
    /// The name of this dealer strategy.
    fn hunt(&self) -> Hunt;

    /// The seat that the dealer tries to beat, given the bet and the net wins of each seat.
    fn target(&self, bets: [Bet; 3], net_wins: [i64; 3]) -> Seat;

    /// The seat that the dealer will try to beat, if the bets still to be made cannot change it. Such a bet is `None`.
    fn sure_target(&self, bets: [Option<Bet>; 3], net_wins: [i64; 3]) -> Option<Seat>;
}

/// The seat with the highest of these three values. A tie goes to the earlier seat. The result is selected without a
/// branch, because the processor could not predict one.
#[inline]
pub(super) fn seat_with_highest<T: Ord + Copy>([first, second, third]: [T; 3]) -> Seat {
    let best_of_two = select_unpredictable(second > first, Seat::Bot1, Seat::Player1);
    select_unpredictable(third > first.max(second), Seat::Bot2, best_of_two)
}
