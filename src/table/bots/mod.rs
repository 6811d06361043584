//! The built-in table players. A new one is a file with its [`Profile`], declared here and entered in the list below.

mod expert;
mod habit;
mod high_risk;
mod low_risk;
mod random;

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

pub(crate) use self::habit::{Habit, Hitting};
use super::Strategy;
use crate::text::quote;

/// Makes [`Bot`], and all that must name every bot, from one list.
macro_rules! bots {
    ($(#[$doc:meta] $bot:ident => $file:ident,)+) => {
        /// The name of a built-in strategy. It is read from its name or its code, in any letter case.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[serde(into = "&str", try_from = "String")]
        #[non_exhaustive]
        pub enum Bot {
            $(#[$doc] $bot,)+
        }

        impl Bot {
            /// Every built-in strategy.
            pub const ALL: &[Self] = &[$(Self::$bot),+];

            pub(crate) const fn profile(self) -> &'static Profile {
                match self {
                    $(Self::$bot => &$file::PROFILE,)+
                }
            }
        }
    };
}

// A new bot goes last: Python observations number the bots in this order.
bots! {
    /// `random` (`R`).
    Random => random,
    /// `low-risk` (`LR`).
    LowRisk => low_risk,
    /// `high-risk` (`HR`).
    HighRisk => high_risk,
    /// `expert` (`E`).
    Expert => expert,
}

/// All that is known of a bot.
pub(crate) struct Profile {
    name: &'static str,
    code: &'static str,
    description: &'static str,
    pub(crate) play: Play,
}

/// How a bot chooses its moves.
pub(crate) enum Play {
    ByHabit(Habit),
    /// In any other way. For advice, the coach asks such a bot what it would do.
    ByThought {
        /// Makes the strategy; `None` for the coach's own.
        make: Option<fn() -> Box<dyn Strategy>>,
        /// The nearest habit, given whether the bot is top winner, for when there is no time to ask.
        sketch: fn(bool) -> Habit,
    },
}

impl Bot {
    /// Its name, as in `low-risk`.
    pub const fn name(self) -> &'static str {
        self.profile().name
    }

    /// Its short code, as in `LR`.
    pub const fn code(self) -> &'static str {
        self.profile().code
    }

    /// How it plays, in a few words.
    pub const fn description(self) -> &'static str {
        self.profile().description
    }

    pub(crate) const fn habit(self) -> Option<&'static Habit> {
        if let Play::ByHabit(habit) = &self.profile().play { Some(habit) } else { None }
    }

    pub(crate) const fn has_habit(self) -> bool {
        self.habit().is_some()
    }

    /// Such a bot needs the coach's data, and may play better in a later release.
    pub(crate) const fn is_played_by_coach(self) -> bool {
        matches!(self.profile().play, Play::ByThought { make: None, .. })
    }
}

impl fmt::Display for Bot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A word that names no built-in strategy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not a strategy: use {choices}", choices = choices())]
pub struct ParseBotError(String);

fn choices() -> String {
    Bot::ALL.iter().map(|bot| format!("{bot} ({})", bot.code())).collect::<Vec<_>>().join(", ")
}

impl FromStr for Bot {
    type Err = ParseBotError;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let named = |bot: &&Self| word.eq_ignore_ascii_case(bot.name()) || word.eq_ignore_ascii_case(bot.code());
        Self::ALL.iter().find(named).copied().ok_or_else(|| ParseBotError(quote(word)))
    }
}

impl TryFrom<String> for Bot {
    type Error = ParseBotError;

    fn try_from(word: String) -> Result<Self, Self::Error> {
        word.parse()
    }
}

impl From<Bot> for &str {
    fn from(bot: Bot) -> Self {
        bot.name()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::Bet;

    #[test]
    fn every_profile_is_one_that_the_coach_and_the_links_can_use() {
        for &bot in Bot::ALL {
            assert_eq!([bot.name().parse(), bot.code().parse()], [Ok(bot), Ok(bot)], "{bot} shares a name or a code");
            assert!(bot.code().chars().all(|letter| letter.is_ascii_uppercase()), "{bot}'s code is not in capitals");
            let habits = match &bot.profile().play {
                Play::ByHabit(habit) => vec![habit.clone()],
                Play::ByThought { sketch, .. } => vec![sketch(false), sketch(true)],
            };
            for (low, high) in habits.into_iter().map(|habit| habit.bets.into_inner()) {
                assert!(1 <= low && low <= high && usize::from(high) <= Bet::COUNT, "{bot} cannot bet {low} to {high}");
                assert!(!bot.has_habit() || bot.description().ends_with(&format!("bets {low} to {high}")), "{bot}");
            }
        }
    }
}
