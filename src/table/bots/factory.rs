//! The factory of bots: the one place that turns a bot's name into its strategy.

use super::high_risk::HighRiskBot;
use super::low_risk::LowRiskBot;
use super::random::RandomBot;
use crate::table::{Bot, Strategy};

/// Makes the strategy of `bot`. The expert needs the coach, so [`crate::roster::table_strategy`] adds that one.
pub(crate) fn create(bot: Bot) -> Option<Box<dyn Strategy>> {
    match bot {
        Bot::Random => Some(Box::new(RandomBot)),
        Bot::LowRisk => Some(Box::new(LowRiskBot)),
        Bot::HighRisk => Some(Box::new(HighRiskBot)),
        Bot::Expert => None,
    }
}
