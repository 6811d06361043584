//! The dealer strategy whose target is the seat with the most net wins.

use super::strategy::{DealerStrategy, Hunt, seat_with_highest};
use crate::table::{Bet, Seat};

pub(super) struct TopWinner;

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
