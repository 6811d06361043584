//! The factory of built-in players.

use crate::table::bots::{Random, Threshold};
use crate::table::{self, Bot};

/// Makes the table strategy with this name.
pub fn table_strategy(bot: Bot) -> Box<dyn table::Strategy + Send> {
    match bot {
        Bot::Random => Box::new(Random),
        Bot::LowRisk | Bot::Expert => Box::new(Threshold::LOW_RISK),
        Bot::HighRisk => Box::new(Threshold::HIGH_RISK),
    }
}
