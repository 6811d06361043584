//! The bots that draw to a fixed total.

use std::ops::RangeInclusive;

use crate::cards::Dice;
use crate::table::{Action, Bet, Strategy, View};

pub(crate) struct Threshold {
    pub(crate) holds_on: u8,
    pub(crate) bets: RangeInclusive<u16>,
}

impl Threshold {
    pub(crate) const LOW_RISK: Self = Self { holds_on: 17, bets: 10..=50 };
    pub(crate) const HIGH_RISK: Self = Self { holds_on: 19, bets: 50..=100 };
}

impl Strategy for Threshold {
    fn bet(&mut self, _: View<'_>, dice: &mut Dice) -> Bet {
        Bet::clamped(dice.between(self.bets.clone()).into())
    }

    fn action(&mut self, view: View<'_>, _: &mut Dice) -> Action {
        if view.hand().total() < self.holds_on { Action::Hit } else { Action::Hold }
    }

    fn holds_on(&self) -> Option<u8> {
        Some(self.holds_on)
    }
}
