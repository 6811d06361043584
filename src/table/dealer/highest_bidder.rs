//! The dealer strategy whose target is the seat with this round's highest bet.

use super::strategy::{DealerStrategy, Hunt, seat_with_highest};
use crate::table::{Bet, Seat};

pub(super) struct HighestBidder;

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
