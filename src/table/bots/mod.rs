//! The built-in table players. To add one, write a file with its [`Profile`], declare the file here, and put it in
//! the `bots!` list below.

mod expert;
mod habit;
mod high_risk;
mod low_risk;
mod random;

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

pub(crate) use self::habit::{Habit, HitRule};
use crate::text::quote;

/// Defines the enum [`Bot`], [`Bot::ALL`] and `Bot::profile` from one list, so that none of them can miss a bot.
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

            /// The bot's name, code, description and way of playing.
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

/// The definition of a built-in bot: how it is named and described, and how it plays.
pub(crate) struct Profile {
    name: &'static str,
    code: &'static str,
    description: &'static str,
    pub(crate) play: PlayStyle,
}

/// How a bot chooses its moves.
pub(crate) enum PlayStyle {
    /// The bot follows a [`Habit`].
    ByHabit(Habit),
    /// The coach chooses the bot's moves. To give advice, the coach asks such a bot what it would do.
    ByCoach {
        /// The function that gives the habit closest to the bot's play. Its argument says whether the bot is top
        /// winner. The coach uses that habit when asking the bot would take too long.
        nearest_habit: fn(bool) -> Habit,
    },
}

impl Bot {
    /// The bot's name, as in `low-risk`.
    pub const fn name(self) -> &'static str {
        self.profile().name
    }

    /// The bot's short code, as in `LR`.
    pub const fn code(self) -> &'static str {
        self.profile().code
    }

    /// How the bot plays, in a few words.
    pub const fn description(self) -> &'static str {
        self.profile().description
    }

    /// The [`Habit`] that the bot follows, or `None` if the coach plays the bot.
    pub(crate) const fn habit(self) -> Option<&'static Habit> {
        if let PlayStyle::ByHabit(habit) = &self.profile().play { Some(habit) } else { None }
    }

    /// Whether the coach chooses this bot's moves. Such a bot needs the coach's data, and may play better in a later
    /// release.
    pub(crate) const fn is_played_by_coach(self) -> bool {
        matches!(self.profile().play, PlayStyle::ByCoach { .. })
    }
}

impl fmt::Display for Bot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A word that names no built-in strategy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not a strategy: use {choices}", choices = names_and_codes())]
pub struct ParseBotError(String);

/// Lists every bot for an error message, as in `random (R), low-risk (LR)`.
fn names_and_codes() -> String {
    Bot::ALL.iter().map(|bot| format!("{bot} ({})", bot.code())).collect::<Vec<_>>().join(", ")
}

impl FromStr for Bot {
    type Err = ParseBotError;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let matches_word = |bot: &Self| word.eq_ignore_ascii_case(bot.name()) || word.eq_ignore_ascii_case(bot.code());
        Self::ALL.iter().copied().find(matches_word).ok_or_else(|| ParseBotError(quote(word)))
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
    fn every_bot_has_its_own_name_and_code_and_legal_bets() {
        for &bot in Bot::ALL {
            assert_eq!([bot.name().parse(), bot.code().parse()], [Ok(bot), Ok(bot)], "{bot} shares a name or a code");
            assert!(bot.code().chars().all(|letter| letter.is_ascii_uppercase()), "{bot}'s code is not in capitals");
            let habits = match &bot.profile().play {
                PlayStyle::ByHabit(habit) => vec![habit.clone()],
                PlayStyle::ByCoach { nearest_habit, .. } => vec![nearest_habit(false), nearest_habit(true)],
            };
            for (low, high) in habits.into_iter().map(|habit| habit.bets.into_inner()) {
                assert!(1 <= low, "{bot} cannot bet {low}");
                assert!(low <= high, "{bot} cannot bet {low} to {high}");
                assert!(usize::from(high) <= Bet::COUNT, "{bot} cannot bet {high}");
                if !bot.is_played_by_coach() {
                    assert!(bot.description().ends_with(&format!("bets {low} to {high}")), "{bot}");
                }
            }
        }
    }
}
