//! Whom the dealer hunts, and how far it draws.

use std::fmt;
use std::hint::select_unpredictable;

use super::settlement::Finish;
use super::{Bet, Seat};

/// The net wins at which the dealer starts to hunt the top winner.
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
pub(crate) trait DealerStrategy: Sync {
    fn hunt(&self) -> Hunt;
    fn target(&self, bets: [Bet; 3], net_wins: [i64; 3]) -> Seat;
    /// The target, if the bets still to be made cannot change it.
    fn sure_target(&self, bets: [Option<Bet>; 3], net_wins: [i64; 3]) -> Option<Seat>;
}

struct HighestBidder;

impl DealerStrategy for HighestBidder {
    fn hunt(&self) -> Hunt {
        Hunt::HighestBidder
    }

    fn target(&self, bets: [Bet; 3], _: [i64; 3]) -> Seat {
        highest(bets)
    }

    fn sure_target(&self, bets: [Option<Bet>; 3], _: [i64; 3]) -> Option<Seat> {
        let leader = highest(bets.map(|bet| bet.unwrap_or(Bet::MAX)));
        bets[leader.index()].map(|_| leader)
    }
}

struct TopWinner;

impl DealerStrategy for TopWinner {
    fn hunt(&self) -> Hunt {
        Hunt::TopWinner
    }

    fn target(&self, _: [Bet; 3], net_wins: [i64; 3]) -> Seat {
        highest(net_wins)
    }

    fn sure_target(&self, _: [Option<Bet>; 3], net_wins: [i64; 3]) -> Option<Seat> {
        Some(highest(net_wins))
    }
}

/// The strategy for a round that starts with these net wins.
#[inline]
pub(crate) fn strategy_for(net_wins: [i64; 3]) -> &'static dyn DealerStrategy {
    if net_wins[0].max(net_wins[1]).max(net_wins[2]) >= TOP_WINNER_FROM { &TopWinner } else { &HighestBidder }
}

/// The target of a round that starts with these net wins, if the bets play no part.
pub(crate) fn top_winner(net_wins: [i64; 3]) -> Option<Seat> {
    strategy_for(net_wins).sure_target([None; 3], net_wins)
}

/// The seat with the highest key. Ties go to the earlier seat.
#[inline]
fn highest<T: Ord + Copy>([first, second, third]: [T; 3]) -> Seat {
    let earlier = select_unpredictable(second > first, Seat::Bot1, Seat::Player1);
    select_unpredictable(third > first.max(second), Seat::Bot2, earlier)
}

/// The dealer hits below this total. A bust target ranks 0, so the dealer holds at once.
#[inline]
pub(crate) const fn holds_on(target: Finish) -> u8 {
    if target.0 == Finish::BLACKJACK.0 { HOLDS_AGAINST_BLACKJACK } else { target.0 }
}
