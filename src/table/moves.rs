//! What a player can choose, and how it is written.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::text::quote;

/// A bet of 1 to 100 whole chips.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Bet(u8);

impl Bet {
    /// The lowest bet: one chip.
    pub const MIN: Self = Self(1);
    /// The highest bet: a hundred chips.
    pub const MAX: Self = Self(100);

    /// How many different bets there are.
    pub(crate) const COUNT: usize = Self::MAX.0 as usize;
    /// Every bet, from the lowest.
    pub(crate) const ALL: [Self; Self::COUNT] = {
        let mut all = [Self::MIN; Self::COUNT];
        let mut index = 0;
        while index < Self::COUNT {
            all[index] = Self(index as u8 + 1);
            index += 1;
        }
        all
    };

    /// The bet of this many chips, if that is allowed.
    pub const fn new(chips: u8) -> Option<Self> {
        if Self::MIN.0 <= chips && chips <= Self::MAX.0 { Some(Self(chips)) } else { None }
    }

    /// The allowed bet that is nearest to this many chips.
    #[inline]
    pub fn clamped(chips: i64) -> Self {
        Self(chips.clamp(Self::MIN.0.into(), Self::MAX.0.into()) as u8)
    }

    /// Every bet, from the lowest.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Self::ALL.into_iter()
    }

    /// The bet's index in [`Self::ALL`].
    pub(crate) const fn index(self) -> usize {
        self.0 as usize - 1
    }

    /// How many chips the bet is.
    pub const fn chips(self) -> u8 {
        self.0
    }
}

/// A decision on a hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// Take another card.
    Hit,
    /// End the turn.
    Hold,
}

/// Any choice at the table. In text and JSON it is the bet's number, `hit` or `hold`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Bet chips and take two cards.
    Bet(Bet),
    /// Take another card.
    Hit,
    /// End the turn.
    Hold,
}

impl From<Action> for Move {
    fn from(action: Action) -> Self {
        match action {
            Action::Hit => Self::Hit,
            Action::Hold => Self::Hold,
        }
    }
}

/// A word that is not the kind of move that was wanted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{word} is not {wanted}")]
pub struct ParseMoveError {
    /// The word, already quoted and safe to show.
    word: String,
    /// What the word should have been, as in `a bet: use a whole number from 1 to 100`.
    wanted: &'static str,
}

impl ParseMoveError {
    /// Makes the error that says "`word` is not `wanted`".
    fn new(word: &str, wanted: &'static str) -> Self {
        Self { word: quote(word), wanted }
    }
}

impl FromStr for Bet {
    type Err = ParseMoveError;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let bet = word.parse().ok().and_then(Self::new);
        bet.ok_or_else(|| ParseMoveError::new(word, "a bet: use a whole number from 1 to 100"))
    }
}

impl<'de> Deserialize<'de> for Bet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // Going through text accepts `40.0` as well as `40`, and gives the same error as a typed bet does.
        let number = f64::deserialize(deserializer)?;
        number.to_string().parse().map_err(de::Error::custom)
    }
}

/// Parses `hit` or `h`, and `hold`, `stand` or `s`, in any letter case.
impl FromStr for Action {
    type Err = ParseMoveError;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        match word.to_ascii_lowercase().as_str() {
            "hit" | "h" => Ok(Self::Hit),
            "hold" | "stand" | "s" => Ok(Self::Hold),
            _ => Err(ParseMoveError::new(word, "an action: use hit (h) or hold (s)")),
        }
    }
}

impl FromStr for Move {
    type Err = ParseMoveError;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let parsed = word.parse().map(Self::Bet).or_else(|_| word.parse::<Action>().map(Self::from));
        parsed.map_err(|_| ParseMoveError::new(word, "a move: use a bet from 1 to 100, hit or hold"))
    }
}

impl fmt::Display for Bet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bet(bet) => bet.fmt(f),
            Self::Hit => f.pad("hit"),
            Self::Hold => f.pad("hold"),
        }
    }
}

impl Serialize for Move {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Bet(bet) => bet.serialize(serializer),
            action => serializer.collect_str(action),
        }
    }
}
