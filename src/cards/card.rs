//! One playing card and how it is written.

use std::fmt;

use serde::{Deserialize, Serialize};

const RANKS: [&str; 13] = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];

/// A card's suit. It never affects a score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Suit {
    /// ♣, written `C`.
    Clubs,
    /// ♦, written `D`.
    Diamonds,
    /// ♥, written `H`.
    Hearts,
    /// ♠, written `S`.
    Spades,
}

impl Suit {
    const ALL: [Self; 4] = [Self::Clubs, Self::Diamonds, Self::Hearts, Self::Spades];

    /// Whether the suit is printed in red.
    pub const fn is_red(self) -> bool {
        matches!(self, Self::Diamonds | Self::Hearts)
    }

    const fn letter(self) -> char {
        ['C', 'D', 'H', 'S'][self as usize]
    }
}

/// One of the 52 cards, written rank then suit. It is also read suit first, in words, and as a Unicode playing card.
///
/// ```
/// use blackjack::cards::Card;
///
/// let ten: Card = "t♥".parse()?;
/// assert_eq!((ten.to_string().as_str(), ten.value()), ("10H", 10));
/// # Ok::<(), blackjack::cards::ParseCardError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Card(
    /// From the top: four bits of value, two that tell the ten-valued ranks apart, two of suit.
    u8,
);

/// The cards in their order before a shuffle. The spare entries save a bounds check.
const ORDER: [Card; 64] = {
    let (mut cards, mut index) = ([Card::FILLER; 64], 0);
    while index < 52 {
        let value = if index < 36 { index / 4 + 1 } else { 10 };
        cards[index as usize] = Card(value << 4 | (index - (value - 1) * 4));
        index += 1;
    }
    cards
};

impl Card {
    /// The deck before any shuffle: `AC AD AH AS 2C` and so on to `KS`.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
        ORDER[..52].iter().copied()
    }

    /// The rank as it is written: `A`, `2` to `10`, `J`, `Q` or `K`.
    pub const fn rank(self) -> &'static str {
        RANKS[self.index() / 4]
    }

    /// The suit.
    pub const fn suit(self) -> Suit {
        Suit::ALL[self.0 as usize % 4]
    }

    /// What the card counts, from 1 for an ace to 10 for a ten or a picture.
    #[inline]
    pub const fn value(self) -> u8 {
        self.0 >> 4
    }

    /// `rank` counts from 0 for the ace.
    pub(crate) const fn of(rank: usize, suit: Suit) -> Self {
        ORDER[rank * 4 + suit as usize]
    }

    /// Fills the unused part of fixed-size arrays.
    pub(crate) const FILLER: Self = Self(1 << 4);

    /// The set of all cards, in which each has its [`Self::bit`].
    pub(super) const FULL_SET: u64 = (1 << 52) - 1;

    #[inline]
    pub(super) const fn bit(self) -> u64 {
        1 << self.index()
    }

    #[inline]
    pub(super) const fn first_of(set: u64) -> Self {
        ORDER[set.trailing_zeros() as usize % 64]
    }

    #[inline]
    const fn index(self) -> usize {
        ((self.value() - 1) * 4 + self.0 % 16) as usize
    }

    /// The first card that `cards` holds for a second time.
    pub(crate) fn first_repeat(cards: impl IntoIterator<Item = Self>) -> Option<Self> {
        let mut seen = 0;
        cards.into_iter().find(|card| {
            let repeated = seen & card.bit() != 0;
            seen |= card.bit();
            repeated
        })
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.rank(), self.suit().letter()))
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl From<Card> for String {
    fn from(card: Card) -> Self {
        card.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_card_reads_back() {
        for card in Card::all() {
            assert_eq!(card.to_string().parse(), Ok(card));
        }
    }
}
