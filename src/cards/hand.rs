//! Hands and their totals.

use std::fmt;
use std::hint::select_unpredictable;

use super::Card;

/// All that a hand's total depends on: the sum with every ace as 1, and whether there is an ace.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Total {
    pub(crate) hard: u8,
    pub(crate) ace: bool,
}

impl Total {
    /// The total after one more card of this value.
    #[inline]
    pub const fn with(self, value: u8) -> Self {
        Self { hard: self.hard + value, ace: self.ace | (value == 1) }
    }

    #[inline]
    pub const fn is_soft(self) -> bool {
        self.ace & (self.hard <= 11)
    }

    #[inline]
    pub const fn value(self) -> u8 {
        self.hard + 10 * self.is_soft() as u8
    }

    #[inline]
    pub(crate) const fn is_bust(self) -> bool {
        self.hard > 21
    }

    #[inline]
    pub(crate) const fn is_blackjack(self, cards: usize) -> bool {
        (cards == 2) & (self.value() == 21)
    }

    /// The total and the size of a hand that takes two of these values, and then more while it is below `limit`.
    /// Whether a hand hits is a coin toss to the branch predictor, so this has no branch.
    #[inline(always)]
    pub(crate) fn of_first_cards([first, second, hits @ ..]: [u8; 5], limit: u8) -> (Self, usize) {
        let (mut total, mut size) = (Self::default().with(first).with(second), 2);
        let (mut if_hitting, mut hitting) = (total, true);
        for value in hits {
            hitting &= if_hitting.value() < limit;
            if_hitting = if_hitting.with(value);
            total = select_unpredictable(hitting, if_hitting, total);
            size += usize::from(hitting);
        }
        (total, size)
    }
}

/// The cards of one hand, in either game.
///
/// ```
/// use blackjack::cards::{Hand, parse_cards};
///
/// let hand = Hand::new(&parse_cards("AS AH 9D")?).expect("three cards fit");
/// assert_eq!((hand.total(), hand.is_soft(), hand.is_blackjack()), (21, true, false));
/// # Ok::<(), blackjack::cards::NotationError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Hand {
    cards: [Card; Self::CAPACITY],
    len: u8,
    total: Total,
}

impl Hand {
    /// Drawing stops at 21 and a card counts at least 1, so even a stacked deck deals no more.
    const CAPACITY: usize = 21;

    /// The hand of these cards, or `None` for more than 21 of them.
    pub fn new(cards: &[Card]) -> Option<Self> {
        (cards.len() <= Self::CAPACITY).then(|| Self::of(cards.iter().copied()))
    }

    /// The hand of cards that the rules have dealt, and that therefore fit.
    pub(crate) fn of(cards: impl IntoIterator<Item = Card>) -> Self {
        let mut hand = Self::default();
        for (slot, card) in hand.cards.iter_mut().zip(cards) {
            *slot = card;
            hand.len += 1;
            hand.total = hand.total.with(card.value());
        }
        hand
    }

    /// The cards in the order they came.
    pub fn cards(&self) -> &[Card] {
        &self.cards[..self.len.into()]
    }

    /// The total, with one ace as 11 when that keeps it at 21 or less.
    pub const fn total(&self) -> u8 {
        self.total.value()
    }

    /// Whether an ace is counting as 11.
    pub const fn is_soft(&self) -> bool {
        self.total.is_soft()
    }

    /// Whether the total is above 21.
    pub const fn is_bust(&self) -> bool {
        self.total.is_bust()
    }

    /// Whether this is 21 from exactly two cards.
    pub const fn is_blackjack(&self) -> bool {
        self.total.is_blackjack(self.len as usize)
    }

    pub(crate) const fn sum(&self) -> Total {
        self.total
    }
}

impl Default for Hand {
    fn default() -> Self {
        Self { cards: [Card::FILLER; Self::CAPACITY], len: 0, total: Total::default() }
    }
}

/// The cards, separated by spaces.
impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.cards().iter().map(Card::to_string).collect::<Vec<_>>().join(" "))
    }
}

impl fmt::Debug for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cards().fmt(f)
    }
}
