//! A way of playing that looks at nothing but the player's own total.

use std::ops::RangeInclusive;

use crate::cards::Dice;
use crate::table::{Action, Bet, Strategy, View};

/// It is a strategy, and also all that the coach needs to know of one.
#[derive(Clone)]
pub(crate) struct Habit {
    /// Each of these is as likely.
    pub(crate) bets: RangeInclusive<u16>,
    pub(crate) hitting: Hitting,
}

/// When a hand takes another card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hitting {
    /// While its total, soft or hard, is below this.
    Below(u8),
    OnACoinToss,
}

impl Strategy for Habit {
    fn bet(&mut self, _: View<'_>, dice: &mut Dice) -> Bet {
        Bet::clamped(dice.between(self.bets.clone()).into())
    }

    fn action(&mut self, view: View<'_>, dice: &mut Dice) -> Action {
        let hits = match self.hitting {
            Hitting::Below(limit) => view.hand().total() < limit,
            Hitting::OnACoinToss => dice.between(0..=1) == 0,
        };
        if hits { Action::Hit } else { Action::Hold }
    }

    fn holds_on(&self) -> Option<u8> {
        if let Hitting::Below(limit) = self.hitting { Some(limit) } else { None }
    }
}
