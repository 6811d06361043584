//! The built-in table players and their names. [`crate::roster`] makes one from its name.

mod random;
mod threshold;

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

pub(crate) use self::random::Random;
pub(crate) use self::threshold::Threshold;
use crate::quote;

/// The name of a built-in strategy. It is read from its name or its code, in any letter case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
}

impl Bot {
    /// Every built-in strategy.
    pub const ALL: &[Self] = &[Self::Random, Self::LowRisk, Self::HighRisk, Self::Expert];

    const fn labels(self) -> [&'static str; 3] {
        match self {
            Self::Random => ["random", "R", "hits or holds on a coin toss; bets 1 to 100"],
            Self::LowRisk => ["low-risk", "LR", "holds on 17 or more; bets 10 to 50"],
            Self::HighRisk => ["high-risk", "HR", "holds on 19 or more; bets 50 to 100"],
            Self::Expert => ["expert", "E", "counts cards and steers the dealer"],
        }
    }

    /// Its name, as in `low-risk`.
    pub const fn name(self) -> &'static str {
        self.labels()[0]
    }

    /// Its short code, as in `LR`.
    pub const fn code(self) -> &'static str {
        self.labels()[1]
    }

    /// How it plays, in a few words.
    pub const fn description(self) -> &'static str {
        self.labels()[2]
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
