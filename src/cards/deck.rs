//! The deck and its shuffle. The shuffle is frozen: see `docs/deals.md`.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::random::scale;
use super::{Card, Deal, DealNumber, Unseen};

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

    /// The deck that has dealt `on_table`, and has cards of the `unseen` values to come.
    pub(crate) fn resumed(on_table: &[Card], unseen: Unseen, number: DealNumber) -> Self {
        let mut cards = on_table.to_vec();
        for (value, count) in (1..).zip(unseen.counts()) {
            // Only a stacked deck has more of a value than those that are not on the table.
            let of_value = Card::all().filter(|card| card.value() == value);
            let choices = of_value.clone().filter(|card| !on_table.contains(card)).chain(of_value.cycle());
            cards.extend(choices.take(count.into()));
        }
        let generator = Xoshiro256PlusPlus::seed_from_u64(number.reshuffle_seed());
        let mut deck = Self { cards, table_start: 0, next: on_table.len(), shuffled_after: None, generator };
        for last in deck.next..deck.cards.len() {
            let (place, _) = scale(deck.generator.next_u64(), (last - deck.next) as u64 + 1);
            deck.cards.swap(last, deck.next + place as usize);
        }
        deck
    }

    /// The same cards on the table and the same values to come, in an order that owes nothing to this deck's.
    pub(crate) fn reshuffled(&self, number: DealNumber) -> Self {
        Self { shuffled_after: self.shuffled_after, ..Self::resumed(self.on_table(), self.unseen(), number) }
    }

    #[inline]
    pub(crate) fn draw(&mut self) -> Card {
        if self.next == self.cards.len() {
            self.refill();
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

    /// Four hands cannot hold all 52 cards, so this always leaves some to draw.
    #[inline(never)]
    fn refill(&mut self) {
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
