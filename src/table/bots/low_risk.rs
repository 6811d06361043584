//! The bot that bets little and holds early.

use std::ops::RangeInclusive;

use crate::cards::Dice;
use crate::table::{Action, Bet, Strategy, View};

pub(super) const BETS: RangeInclusive<u16> = 10..=50;
pub(super) const HOLDS_ON: u8 = 17;

pub(super) struct LowRiskBot;

impl Strategy for LowRiskBot {
    fn bet(&mut self, _: View<'_>, dice: &mut Dice) -> Bet {
        Bet::clamped(dice.between(BETS).into())
    }

    fn action(&mut self, view: View<'_>, _: &mut Dice) -> Action {
        if view.hand().total() < HOLDS_ON { Action::Hit } else { Action::Hold }
    }

    fn holds_on(&self) -> Option<u8> {
        Some(HOLDS_ON)
    }
}
