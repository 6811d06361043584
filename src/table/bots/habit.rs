//! A description of how a simple bot plays. The coach works out odds from it, and the checker compares a student's bots
//! with it.

use std::ops::RangeInclusive;

use super::{high_risk, low_risk, random};
use crate::table::Bot;

/// A way of playing that looks at nothing but the player's own total: a random bet, and a fixed rule for hitting.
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

impl Bot {
    /// The [`Habit`] that describes the bot, or `None` if the coach plays the bot.
    pub(crate) const fn habit(self) -> Option<&'static Habit> {
        match self {
            Self::Random => Some(&Habit { bets: random::BETS, hit_rule: HitRule::OnACoinToss }),
            Self::LowRisk => Some(&Habit { bets: low_risk::BETS, hit_rule: HitRule::Below(low_risk::HOLDS_ON) }),
            Self::HighRisk => Some(&Habit { bets: high_risk::BETS, hit_rule: HitRule::Below(high_risk::HOLDS_ON) }),
            Self::Expert => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::bots::factory;

    #[test]
    fn a_habit_agrees_with_its_bots_strategy_and_description() {
        for &bot in Bot::ALL {
            assert_eq!(bot.habit().is_none(), bot.is_played_by_coach(), "{bot}");
            let Some(habit) = bot.habit() else { continue };
            let holds_on = factory::create(bot).unwrap().holds_on();
            assert_eq!(holds_on.map_or(HitRule::OnACoinToss, HitRule::Below), habit.hit_rule, "{bot}");
            let bets = format!("bets {} to {}", habit.bets.start(), habit.bets.end());
            assert!(bot.description().ends_with(&bets), "{bot}");
        }
    }
}
