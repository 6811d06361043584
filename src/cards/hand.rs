//! Hands and their totals.

use std::fmt;
use std::hint::select_unpredictable;

use super::Card;

/// A hand's total, in a form to which more cards can be added.
///
/// The methods use `&`, `|` and arithmetic instead of `&&`, `||` and `if`. Cards are random, so the processor would
/// often guess a branch wrongly, and that would slow down simulations.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Total {
    /// The sum of the cards, with every ace counted as 1.
    pub(crate) hard: u8,
    /// Whether the hand has an ace.
    pub(crate) has_ace: bool,
}

impl Total {
    /// The total after one more card of this value.
    #[inline]
    pub const fn with(self, value: u8) -> Self {
        Self { hard: self.hard + value, has_ace: self.has_ace | (value == 1) }
    }

    /// Whether an ace counts as 11, which it does if that keeps the total at 21 or less.
    #[inline]
    pub const fn is_soft(self) -> bool {
        self.has_ace & (self.hard <= 11)
    }

    /// The total as a number, with one ace counted as 11 if that keeps the total at 21 or less.
    #[inline]
    pub const fn value(self) -> u8 {
        self.hard + 10 * self.is_soft() as u8
    }

    /// Whether the total is above 21, even with every ace counted as 1.
    #[inline]
    pub(crate) const fn is_bust(self) -> bool {
        self.hard > 21
    }

    /// Whether a hand with this total and `card_count` cards is a blackjack: 21 from two cards.
    #[inline]
    pub(crate) const fn is_blackjack(self, card_count: usize) -> bool {
        (card_count == 2) & (self.value() == 21)
    }

    /// Plays a hand from the values of the next five cards: it takes two, and then more while its total is below
    /// `limit`. Returns the total and the number of cards taken. After all five, the total may still be below `limit`.
    ///
    /// The processor cannot predict whether a hand will hit. So this adds up all five cards, and selects the right
    /// total without a branch.
    #[inline(always)]
    pub(crate) fn deal_up_to_five([first, second, hits @ ..]: [u8; 5], limit: u8) -> (Self, usize) {
        let mut total = Self::default().with(first).with(second);
        let mut size = 2;
        let mut total_if_always_hitting = total;
        let mut is_hitting = true;
        for value in hits {
            is_hitting &= total_if_always_hitting.value() < limit;
            total_if_always_hitting = total_if_always_hitting.with(value);
            total = select_unpredictable(is_hitting, total_if_always_hitting, total);
            size += usize::from(is_hitting);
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
/// assert_eq!(hand.total(), 21);
/// assert!(hand.is_soft());
/// assert!(!hand.is_blackjack());
/// # Ok::<(), blackjack::cards::NotationError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Hand {
    cards: [Card; Self::MAX_CARDS],
    len: u8,
    total: Total,
}

impl Hand {
    /// The most cards in a hand. Drawing stops at 21 and each card counts at least 1, so even a stacked deck deals no
    /// more.
    const MAX_CARDS: usize = 21;

    /// The hand of these cards, or `None` for more than 21 of them.
    pub fn new(cards: &[Card]) -> Option<Self> {
        (cards.len() <= Self::MAX_CARDS).then(|| Self::from_dealt(cards.iter().copied()))
    }

    /// Makes a hand of cards that the rules have dealt, and that therefore fit. Cards after the 21st are ignored.
    pub(crate) fn from_dealt(cards: impl IntoIterator<Item = Card>) -> Self {
        let mut hand = Self::default();
        for (slot, card) in hand.cards.iter_mut().zip(cards) {
            *slot = card;
            hand.len += 1;
            hand.total = hand.total.with(card.value());
        }
        hand
    }

    /// The hand's cards, in the order in which they were added.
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

    /// Whether the hand is 21 from exactly two cards.
    pub const fn is_blackjack(&self) -> bool {
        self.total.is_blackjack(self.len as usize)
    }

    /// The hand's total as a [`Total`], to which more cards can be added.
    pub(crate) const fn running_total(&self) -> Total {
        self.total
    }
}

impl Default for Hand {
    fn default() -> Self {
        Self { cards: [Card::FILLER; Self::MAX_CARDS], len: 0, total: Total::default() }
    }
}

/// Writes the cards, separated by spaces.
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
