//! How the dealer chooses its target, the one player whom it tries to beat, and how far it draws.

use std::fmt;
use std::hint::select_unpredictable;

use super::settlement::Finish;
use super::{Bet, Seat};

/// The net wins at which the dealer starts to take the top winner as its target.
pub const TOP_WINNER_FROM: i64 = 2;

/// The total that the dealer draws to when its target has a blackjack, which no draw can beat.
pub(crate) const HOLDS_AGAINST_BLACKJACK: u8 = 17;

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

/// The dealer strategy whose target is the seat with this round's highest bet.
struct HighestBidder;

impl DealerStrategy for HighestBidder {
    fn hunt(&self) -> Hunt {
        Hunt::HighestBidder
    }

    fn target(&self, bets: [Bet; 3], _: [i64; 3]) -> Seat {
        seat_with_highest(bets)
    }

    fn sure_target(&self, bets: [Option<Bet>; 3], _: [i64; 3]) -> Option<Seat> {
        // The target is certain if it stays the highest bidder even when all later seats bet the maximum.
        let leader = seat_with_highest(bets.map(|bet| bet.unwrap_or(Bet::MAX)));
        bets[leader.index()].is_some().then_some(leader)
    }
}

/// The dealer strategy whose target is the seat with the most net wins.
struct TopWinner;

impl DealerStrategy for TopWinner {
    fn hunt(&self) -> Hunt {
        Hunt::TopWinner
    }

    fn target(&self, _: [Bet; 3], net_wins: [i64; 3]) -> Seat {
        seat_with_highest(net_wins)
    }

    fn sure_target(&self, _: [Option<Bet>; 3], net_wins: [i64; 3]) -> Option<Seat> {
        Some(seat_with_highest(net_wins))
    }
}

/// The dealer's strategy for a round that starts with these net wins.
#[inline]
pub(crate) fn strategy_for(net_wins: [i64; 3]) -> &'static dyn DealerStrategy {
    let most_net_wins = net_wins[0].max(net_wins[1]).max(net_wins[2]);
    if most_net_wins >= TOP_WINNER_FROM { &TopWinner } else { &HighestBidder }
}

/// The seat with the most net wins, if it has enough to be the dealer's target. Otherwise the bets decide the target,
/// and this returns `None`.
pub(crate) fn top_winner(net_wins: [i64; 3]) -> Option<Seat> {
    strategy_for(net_wins).sure_target([None; 3], net_wins)
}

/// The seat with the highest of these three values. A tie goes to the earlier seat. The result is selected without a
/// branch, because the processor could not predict one.
#[inline]
fn seat_with_highest<T: Ord + Copy>([first, second, third]: [T; 3]) -> Seat {
    let best_of_two = select_unpredictable(second > first, Seat::Bot1, Seat::Player1);
    select_unpredictable(third > first.max(second), Seat::Bot2, best_of_two)
}

/// The total at which the dealer stops hitting, given how its target's hand ended. A bust target gives 0, so the dealer
/// holds at once.
#[inline]
pub(crate) const fn holds_on(target: Finish) -> u8 {
    if target.0 == Finish::BLACKJACK.0 { HOLDS_AGAINST_BLACKJACK } else { target.0 }
}
