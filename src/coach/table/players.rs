//! Making each bot's strategy, which is here because the coach has to play the bots that think.

use super::expert::Expert;
use crate::table::bots::Play;
use crate::table::{Bot, Strategy};

/// What plays a bot's seat.
pub(crate) fn strategy_of(bot: Bot) -> Box<dyn Strategy> {
    match &bot.profile().play {
        Play::ByHabit(habit) => Box::new(habit.clone()),
        Play::ByThought { make: Some(make), .. } => make(),
        Play::ByThought { make: None, .. } => Box::new(Expert),
    }
}
