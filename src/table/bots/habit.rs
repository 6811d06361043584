//! A way of playing that looks at nothing but the player's own total.

use std::ops::RangeInclusive;

/// A simple strategy: a random bet from a range, and a fixed rule for hitting. The coach can work out a habit's results
/// from these two fields, without asking it for moves.
#[derive(Clone)]
pub(crate) struct Habit {
    /// The possible bets, each equally likely.
    pub(crate) bets: RangeInclusive<u16>,
    pub(crate) hit_rule: HitRule,
}

/// The rule for when a hand takes another card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HitRule {
    /// The hand hits while its total, soft or hard, is below this.
    Below(u8),
    /// The hand hits half of the time, at random.
    OnACoinToss,
}
