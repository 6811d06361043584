//! A shoe that is shuffled afresh for each playout, only as far as it is dealt.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::shoe::Shoe;
use crate::cards::{Total, scale};
use crate::table::settlement::Finish;

/// Shuffling a round's worth at once keeps the generator out of the way of the hit-or-hold branch.
const BATCH: usize = 12;

pub(super) struct Dealing {
    /// The deck's card values, from 1, and then the refill's.
    values: Vec<u8>,
    in_deck: usize,
    shuffled: usize,
    /// The place of the next card. Setting it back deals the same cards again.
    pub(super) next: usize,
    generator: Xoshiro256PlusPlus,
}

impl Dealing {
    pub(super) fn new() -> Self {
        Self { values: Vec::new(), in_deck: 0, shuffled: 0, next: 0, generator: SeedableRng::seed_from_u64(0) }
    }

    pub(super) fn load(&mut self, shoe: &Shoe) {
        self.values.clear();
        for (&count, value) in shoe.deck.iter().chain(&shoe.refill).zip((1..=10).cycle()) {
            self.values.resize(self.values.len() + usize::from(count), value);
        }
        self.in_deck = shoe.cards_in_deck();
    }

    pub(super) fn restart(&mut self) {
        (self.shuffled, self.next) = (0, 0);
    }

    /// How many times in a row a coin comes up heads.
    pub(super) fn heads(&mut self) -> usize {
        self.generator.next_u64().trailing_zeros() as usize
    }

    /// The values dealt in this playout, and those that a player would count as unseen.
    pub(super) fn dealt_and_unseen(&self) -> (&[u8], &[u8]) {
        let end = if self.next <= self.in_deck { self.in_deck } else { self.values.len() };
        self.values[..end].split_at(self.next)
    }

    /// Deals two cards, then more while `hits` says so of the hand's total and its number of cards.
    #[inline]
    pub(super) fn hand(&mut self, mut hits: impl FnMut(&Self, Total, usize) -> bool) -> Finish {
        let (mut total, mut cards) = (Total::default().with(self.card()).with(self.card()), 2);
        while hits(self, total, cards) {
            (total, cards) = (total.with(self.card()), cards + 1);
        }
        Finish::new(total, cards)
    }

    #[inline]
    pub(super) fn hand_to(&mut self, limit: u8) -> Finish {
        self.hand(|_, total, _| total.value() < limit)
    }

    #[inline]
    fn card(&mut self) -> u8 {
        if self.next >= self.shuffled {
            self.shuffle_more();
        }
        self.next += 1;
        self.values[self.next - 1]
    }

    fn shuffle_more(&mut self) {
        let cards = self.values.len();
        for first in (self.shuffled..cards.min(self.shuffled + BATCH)).step_by(4) {
            let mut fraction = self.generator.next_u64();
            for place in first..cards.min(first + 4) {
                let end = if place < self.in_deck { self.in_deck } else { cards };
                let (offset, rest) = scale(fraction, (end - place) as u64);
                self.values.swap(place, place + offset as usize);
                fraction = rest;
            }
        }
        self.shuffled += BATCH;
    }
}
