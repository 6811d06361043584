//! A way of playing that looks at nothing but the player's own total.

use std::ops::RangeInclusive;

use crate::cards::Dice;
use crate::table::{Action, Bet, Strategy, View};

/// A simple strategy: a random bet from a range, and a fixed rule for hitting. The coach can work out a habit's results
/// from these two fields, without asking it for moves.
#[derive(Clone)]
pub(crate) struct Habit {
    /// The possible bets, each equally likely.
    pub(crate) bets: RangeInclusive<u16>,
    // RENAME: hit_rule
    pub(crate) hitting: Hitting,
}

/// The rule for when a hand takes another card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
// RENAME: HitRule
pub(crate) enum Hitting {
    /// The hand hits while its total, soft or hard, is below this.
    Below(u8),
    /// The hand hits half of the time, at random.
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
        match self.hitting {
            Hitting::Below(limit) => Some(limit),
            Hitting::OnACoinToss => None,
        }
    }
}
