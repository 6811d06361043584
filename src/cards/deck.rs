//! The deck and its shuffle. The shuffle is frozen: see `docs/deals.md`.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::random::scale;
use super::{Card, Deal, Unseen};

/// One run of cards: those put away, then those on the table, then those to come.
#[derive(Clone)]
pub(crate) struct Deck {
    cards: Vec<Card>,
    table_start: usize,
    next: usize,
    /// How many cards were on the table when the deck last ran out, if that was this round.
    shuffled_after: Option<usize>,
    generator: Xoshiro256PlusPlus,
}

impl Deck {
    pub(crate) fn new(deal: &Deal) -> Self {
        let mut cards = Vec::with_capacity(deal.stack().len() + 52);
        cards.extend_from_slice(deal.stack());
        let generator = Xoshiro256PlusPlus::seed_from_u64(deal.number().get());
        let mut deck = Self { cards, table_start: 0, next: 0, shuffled_after: None, generator };
        deck.add_missing_cards_shuffled();
        deck
    }

    #[inline]
    pub(crate) fn draw(&mut self) -> Card {
        if self.next == self.cards.len() {
            self.reshuffle();
        }
        self.next += 1;
        self.cards[self.next - 1]
    }

    /// The next `N` cards, unless the deck runs out first. [`Self::take`] deals them.
    #[inline]
    pub(crate) fn peek<const N: usize>(&self) -> Option<&[Card; N]> {
        self.cards[self.next..].first_chunk()
    }

    /// Deals `count` of the cards that [`Self::peek`] showed.
    #[inline]
    pub(crate) fn take(&mut self, count: usize) {
        self.next += count;
    }

    /// The cards dealt since the table was last cleared.
    #[inline]
    pub(crate) fn on_table(&self) -> &[Card] {
        &self.cards[self.table_start..self.next]
    }

    #[inline]
    pub(crate) fn clear_table(&mut self) {
        (self.table_start, self.shuffled_after) = (self.next, None);
    }

    pub(crate) fn shuffled_after(&self) -> Option<usize> {
        self.shuffled_after
    }

    pub(crate) fn unseen(&self) -> Unseen {
        Unseen::of(&self.cards[self.next..])
    }

    /// Deals the cards to come, and later shuffles, as if by another deal number.
    #[cfg(any(test, feature = "lab"))]
    pub(crate) fn redeal(&mut self, number: super::DealNumber) {
        self.generator = Xoshiro256PlusPlus::seed_from_u64(number.get());
        let rest = &mut self.cards[self.next..];
        for last in 1..rest.len() {
            rest.swap(last, scale(self.generator.next_u64(), last as u64 + 1).0 as usize);
        }
    }

    /// Four hands cannot hold all 52 cards, so this always leaves some to draw.
    #[inline(never)]
    fn reshuffle(&mut self) {
        self.cards.drain(..self.table_start);
        (self.table_start, self.next) = (0, self.cards.len());
        self.shuffled_after = Some(self.next);
        self.add_missing_cards_shuffled();
    }

    /// Fisher-Yates from the inside out: each card joins at a random place, whose card moves to the end.
    fn add_missing_cards_shuffled(&mut self) {
        let mut missing = self.cards.iter().fold(Card::FULL_SET, |set, card| set & !card.bit());
        let count = missing.count_ones() as usize;
        // Room to spare, and indices modulo 64, leave no bounds to check.
        let (mut shuffled, mut generator) = ([Card::FILLER; 64], self.generator.clone());
        for first in (0..count).step_by(4) {
            let mut fraction = generator.next_u64();
            for last in (first..first + 4).take_while(|&last| last < count) {
                let place;
                (place, fraction) = scale(fraction, last as u64 + 1);
                shuffled[last % 64] = shuffled[place as usize % 64];
                shuffled[place as usize % 64] = Card::first_of(missing);
                missing &= missing - 1;
            }
        }
        self.generator = generator;
        self.cards.extend_from_slice(&shuffled[..count]);
    }
}
