//! The cards still to come, without their order.

use serde::Serialize;

use super::Card;

/// How many cards of each value are left in the deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Unseen(pub(crate) [u16; 10]);

impl Unseen {
    pub(crate) const FULL_DECK: Self = Self([4, 4, 4, 4, 4, 4, 4, 4, 4, 16]);

    pub(crate) fn of(cards: &[Card]) -> Self {
        let mut counts = [0; 10];
        // Ten counts of six bits fit in a register, which is far quicker to add to than an array.
        for chunk in cards.chunks(63) {
            let packed: u64 = chunk.iter().map(|card| 1 << (6 * (card.value() - 1))).sum();
            (0..10).for_each(|index| counts[index] += (packed >> (6 * index)) as u16 % 64);
        }
        Self(counts)
    }

    /// A full deck less `shown`, in which a repeated card counts once.
    pub(crate) fn without(shown: impl IntoIterator<Item = Card>) -> Self {
        let (mut unseen, mut removed) = (Self::FULL_DECK, 0);
        for card in shown {
            unseen.0[usize::from(card.value()) - 1] -= u16::from(removed & card.bit() == 0);
            removed |= card.bit();
        }
        unseen
    }

    /// The counts, from aces to ten-valued cards.
    pub const fn counts(&self) -> [u16; 10] {
        self.0
    }

    /// How many cards are left in all.
    pub fn total(&self) -> u32 {
        self.0.iter().copied().map(u32::from).sum()
    }
}
