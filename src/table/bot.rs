//! The names of the built-in bots. Their strategies are in the module `bots`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::text::quote;

/// The name of a built-in strategy. It is read from its name or its code, in any letter case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::VariantArray)]
#[serde(into = "&str", try_from = "String")]
#[non_exhaustive]
pub enum Bot {
    /// `random` (`R`).
    Random,
    /// `low-risk` (`LR`).
    LowRisk,
    /// `high-risk` (`HR`).
    HighRisk,
    /// `expert` (`E`).
    Expert,
    // A new bot goes last, because Python observations number the bots in this order.
}

impl Bot {
    /// Every built-in strategy.
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

    /// The bot's name, as in `low-risk`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::LowRisk => "low-risk",
            Self::HighRisk => "high-risk",
            Self::Expert => "expert",
        }
    }

    /// The bot's short code, as in `LR`.
    pub const fn code(self) -> &'static str {
        match self {
            Self::Random => "R",
            Self::LowRisk => "LR",
            Self::HighRisk => "HR",
            Self::Expert => "E",
        }
    }

    /// How the bot plays, in a few words.
    pub const fn description(self) -> &'static str {
        match self {
            Self::Random => "hits or holds on a coin toss; bets 1 to 100",
            Self::LowRisk => "holds on 17 or more; bets 10 to 50",
            Self::HighRisk => "holds on 19 or more; bets 50 to 100",
            Self::Expert => "counts cards and steers the dealer",
        }
    }

    /// Whether the coach chooses this bot's moves. Such a bot needs the coach's data, and may play better in a later
    /// release.
    pub(crate) const fn is_played_by_coach(self) -> bool {
        matches!(self, Self::Expert)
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

    #[test]
    fn every_bot_has_its_own_name_and_code() {
        for &bot in Bot::ALL {
            assert_eq!([bot.name().parse(), bot.code().parse()], [Ok(bot), Ok(bot)], "{bot} shares a name or a code");
            assert!(bot.code().chars().all(|letter| letter.is_ascii_uppercase()), "{bot}'s code is not in capitals");
        }
    }
}
