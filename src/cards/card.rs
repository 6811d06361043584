//! One playing card and how it is written.

use std::fmt;

use serde::{Deserialize, Serialize};

const RANKS: [&str; 13] = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];

/// A card's suit, which never affects a score.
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

    /// The capital letter that stands for the suit in a card such as `10H`.
    const fn letter(self) -> char {
        ['C', 'D', 'H', 'S'][self as usize]
    }
}

/// One of the 52 cards. A card is displayed as its rank and then its suit. It can also be parsed with the suit first,
/// from words, or from a Unicode playing card.
///
/// ```
/// use blackjack::cards::Card;
///
/// let ten: Card = "t♥".parse()?;
/// assert_eq!(ten.to_string(), "10H");
/// assert_eq!(ten.value(), 10);
/// # Ok::<(), blackjack::cards::ParseCardError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Card(
    /// The highest four bits are the card's value, so that reading the value is one shift. The next two bits tell 10,
    /// J, Q and K apart, and the lowest two are the suit.
    u8,
);

/// How many cards a deck has.
pub(super) const DECK_SIZE: usize = 52;

/// The cards in their order before a shuffle. The array has 64 entries, so that an index modulo 64 needs no bounds
/// check.
const UNSHUFFLED: [Card; 64] = {
    let mut cards = [Card::FILLER; 64];
    let mut index = 0;
    while index < DECK_SIZE as u8 {
        let rank = index / 4 + 1;
        let value = if rank < 10 { rank } else { 10 };
        let index_within_value = index - (value - 1) * 4;
        cards[index as usize] = Card(value << 4 | index_within_value);
        index += 1;
    }
    cards
};

impl Card {
    /// The deck before any shuffle: `AC AD AH AS 2C` and so on to `KS`.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
        UNSHUFFLED[..DECK_SIZE].iter().copied()
    }

    /// The rank as it is written: `A`, `2` to `10`, `J`, `Q` or `K`.
    pub const fn rank(self) -> &'static str {
        RANKS[self.index() / 4]
    }

    /// The card's suit.
    pub const fn suit(self) -> Suit {
        Suit::ALL[self.0 as usize % 4]
    }

    /// What the card adds to a total, from 1 for an ace to 10 for a ten, jack, queen or king.
    #[inline]
    pub const fn value(self) -> u8 {
        self.0 >> 4
    }

    /// The card of this rank and suit. `rank` counts from 0 for the ace to 12 for the king.
    pub(crate) const fn from_rank_and_suit(rank: usize, suit: Suit) -> Self {
        UNSHUFFLED[rank * 4 + suit as usize]
    }

    /// A card that fills the unused entries of fixed-size arrays. It is the ace of clubs.
    pub(crate) const FILLER: Self = Self(1 << 4);

    /// The bit set that holds all 52 cards. [`Self::bit`] gives the bit of each card.
    pub(super) const FULL_SET: u64 = (1 << DECK_SIZE) - 1;

    /// The single bit that stands for this card in a bit set of cards.
    #[inline]
    pub(super) const fn bit(self) -> u64 {
        1 << self.index()
    }

    /// The card of the lowest bit in a bit set of cards, which must not be empty.
    #[inline]
    pub(super) const fn lowest_in_set(set: u64) -> Self {
        UNSHUFFLED[set.trailing_zeros() as usize % 64]
    }

    /// The card's index in the unshuffled deck, from 0 to 51.
    #[inline]
    const fn index(self) -> usize {
        ((self.value() - 1) * 4 + self.0 % 16) as usize
    }

    /// The first card that appears for a second time in `cards`, or `None` if all the cards differ.
    pub(crate) fn first_repeat(cards: impl IntoIterator<Item = Self>) -> Option<Self> {
        let mut seen = 0;
        for card in cards {
            if seen & card.bit() != 0 {
                return Some(card);
            }
            seen |= card.bit();
        }
        None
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
    fn every_card_parses_from_its_own_text() {
        for card in Card::all() {
            assert_eq!(card.to_string().parse(), Ok(card));
        }
    }
}
