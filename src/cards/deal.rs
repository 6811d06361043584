//! Deal numbers and stacked decks, which fix the cards of a game.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Card;
use crate::text::quote;

/// A number from 0 to 2^53 - 1 that fixes the cards and the bots' random numbers, on every platform and in every
/// version. The limit lets JSON readers that use floating point read every deal number exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u64")]
pub struct DealNumber(u64);

impl DealNumber {
    /// The highest deal number.
    pub const MAX: Self = Self((1 << 53) - 1);

    /// The deal number as an integer.
    pub const fn get(self) -> u64 {
        self.0
    }

    /// The random seed for a game that is reshuffled with this number. Bit 62 is set, which no deal number has, so
    /// reshuffling a deal with its own number does not bring back the deal's cards or random numbers.
    pub(super) const fn reshuffle_seed(self) -> u64 {
        self.0 | 1 << 62
    }
}

impl From<u32> for DealNumber {
    fn from(number: u32) -> Self {
        Self(number.into())
    }
}

impl TryFrom<u64> for DealNumber {
    type Error = DealError;

    fn try_from(number: u64) -> Result<Self, Self::Error> {
        if number <= Self::MAX.0 { Ok(Self(number)) } else { Err(DealError::Number(number.to_string())) }
    }
}

impl FromStr for DealNumber {
    type Err = DealError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number: u64 = text.parse().map_err(|_| DealError::Number(text.to_owned()))?;
        Self::try_from(number)
    }
}

impl fmt::Display for DealNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Why a deal cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DealError {
    /// This text is not a deal number.
    #[error("{} is not a deal number: use a whole number from 0 to {}", quote(.0), DealNumber::MAX)]
    Number(String),
    /// This many cards were stacked, which is more than [`Deal::MAX_STACKED`].
    #[error("the deck lists {0} cards, and the limit is {limit}", limit = Deal::MAX_STACKED)]
    TooManyCards(usize),
    /// Solitaire was given this card twice.
    #[error("{0} is listed twice, and solitaire uses one deck")]
    Repeated(Card),
}

/// A deal number, and any cards stacked on top of its deck.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Deal {
    number: DealNumber,
    stack: Vec<Card>,
}

impl Deal {
    /// The most cards that may be stacked.
    pub const MAX_STACKED: usize = 10_000;

    /// A deal that starts with `stack`, in order. The unlisted cards follow, shuffled by `number`.
    ///
    /// # Errors
    /// When there are more than [`Self::MAX_STACKED`] cards.
    pub fn stacked(number: DealNumber, stack: Vec<Card>) -> Result<Self, DealError> {
        if stack.len() > Self::MAX_STACKED {
            return Err(DealError::TooManyCards(stack.len()));
        }
        Ok(Self { number, stack })
    }

    /// The deal number.
    pub const fn number(&self) -> DealNumber {
        self.number
    }

    /// The stacked cards, which are dealt first. An ordinary deal has none.
    pub fn stack(&self) -> &[Card] {
        &self.stack
    }
}

impl From<DealNumber> for Deal {
    fn from(number: DealNumber) -> Self {
        Self { number, stack: Vec::new() }
    }
}
