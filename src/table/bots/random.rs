//! The bot that leaves everything to chance.

use std::ops::RangeInclusive;

use crate::cards::Dice;
use crate::table::{Action, Bet, Strategy, View};

pub(super) const BETS: RangeInclusive<u16> = 1..=100;

pub(super) struct RandomBot;

impl Strategy for RandomBot {
    fn bet(&mut self, _: View<'_>, dice: &mut Dice) -> Bet {
        Bet::clamped(dice.between(BETS).into())
    }

    fn action(&mut self, _: View<'_>, dice: &mut Dice) -> Action {
        if dice.between(0..=1) == 0 { Action::Hit } else { Action::Hold }
    }
}
