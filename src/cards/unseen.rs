//! The cards still to come, without their order.

use serde::Serialize;

use super::Card;

/// How many cards of each value are left in the deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Unseen(pub(crate) [u16; 10]);

impl Unseen {
    pub(crate) const FULL_DECK: Self = Self([4, 4, 4, 4, 4, 4, 4, 4, 4, 16]);

    /// Counts how many of `cards` have each value.
    pub(crate) fn count(cards: &[Card]) -> Self {
        // Ten counts of six bits each fit in one `u64`, which is much faster to add to than an array. Six bits can
        // count to 63, so the cards are counted in chunks of that size.
        const BITS_PER_COUNT: u8 = 6;
        const MAX_COUNT: u16 = (1 << BITS_PER_COUNT) - 1;

        let mut counts = [0; 10];
        for chunk in cards.chunks(MAX_COUNT.into()) {
            let packed: u64 = chunk.iter().map(|card| 1 << (BITS_PER_COUNT * (card.value() - 1))).sum();
            for (index, count) in counts.iter_mut().enumerate() {
                *count += (packed >> (usize::from(BITS_PER_COUNT) * index)) as u16 & MAX_COUNT;
            }
        }
        Self(counts)
    }

    /// The counts of a full deck without the `shown` cards. A card that is shown twice is removed only once.
    pub(crate) fn full_deck_without(shown: impl IntoIterator<Item = Card>) -> Self {
        let mut unseen = Self::FULL_DECK;
        let mut removed = 0;
        for card in shown {
            let is_new = removed & card.bit() == 0;
            unseen.0[usize::from(card.value()) - 1] -= u16::from(is_new);
            removed |= card.bit();
        }
        unseen
    }

    /// How many cards of each value are left, from aces to ten-valued cards.
    pub const fn counts(&self) -> [u16; 10] {
        self.0
    }

    /// How many cards are left in all.
    pub fn total(&self) -> u32 {
        self.0.iter().copied().map(u32::from).sum()
    }
}
