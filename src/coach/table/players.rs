//! Creating each bot's strategy. This is in the coach, and not in the rules, because the coach plays the `expert` bot.

use super::expert::TableExpert;
use crate::table::bots::factory;
use crate::table::{Bot, Strategy};

/// Creates the strategy that chooses the moves of `bot`.
pub(crate) fn strategy_of(bot: Bot) -> Box<dyn Strategy> {
    factory::create(bot).unwrap_or_else(|| Box::new(TableExpert))
}
