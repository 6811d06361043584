//! A shoe that is shuffled afresh for each playout, only as far as it is dealt.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::shoe::{CardValue, Pile, Shoe};
use crate::cards::{Total, scale};
use crate::table::bots::Hitting;
use crate::table::settlement::{Finish, TURN_ENDS_AT};

/// Shuffling a round's worth at once keeps the generator out of the way of the hit-or-hold branch.
const SHUFFLED_AT_ONCE: usize = 12;
/// One 64-bit random number is ample to place this many cards.
const CARDS_PER_NUMBER: usize = 4;

pub(super) struct Dealing {
    /// The deck, and then the refill.
    cards: Vec<CardValue>,
    deck_size: usize,
    shuffled: usize,
    /// How many cards are dealt. Setting it back deals the same cards again.
    pub(super) dealt: usize,
    generator: Xoshiro256PlusPlus,
}

impl Dealing {
    /// The seed is fixed, so that a position always gets the same advice.
    pub(super) fn new() -> Self {
        Self { cards: Vec::new(), deck_size: 0, shuffled: 0, dealt: 0, generator: SeedableRng::seed_from_u64(0) }
    }

    pub(super) fn load(&mut self, shoe: &Shoe) {
        self.cards.clear();
        for (value, count) in shoe.deck.counts().chain(shoe.refill.counts()) {
            self.cards.resize(self.cards.len() + usize::from(count), value);
        }
        self.deck_size = shoe.deck.len();
    }

    pub(super) fn reshuffle(&mut self) {
        (self.shuffled, self.dealt) = (0, 0);
    }

    /// Shuffles more than a round can be expected to need. The next playout's cards then do not depend on how this one goes.
    pub(super) fn shuffle_ahead(&mut self) {
        self.shuffle_more();
        self.shuffle_more();
    }

    pub(super) fn dealt_cards(&self) -> &[CardValue] {
        &self.cards[..self.dealt]
    }

    /// What is left of the deck that the playout began with.
    pub(super) fn left_in_deck(&self) -> Pile {
        self.cards.get(self.dealt..self.deck_size).unwrap_or_default().iter().copied().collect()
    }

    /// What a player would now count as unseen: that, or once the deck has been replaced, the rest of the refill.
    pub(super) fn unseen(&self) -> Pile {
        if self.dealt <= self.deck_size {
            self.left_in_deck()
        } else {
            self.cards[self.dealt..].iter().copied().collect()
        }
    }

    #[inline(always)]
    pub(super) fn hand(&mut self, hitting: Hitting) -> Finish {
        match hitting {
            Hitting::Below(limit) => self.hand_below(limit.min(TURN_ENDS_AT)),
            Hitting::OnACoinToss => {
                let heads_in_a_row = self.generator.next_u64().trailing_zeros() as usize;
                self.hand_while(|_, total, cards| (cards < 2 + heads_in_a_row) & (total.value() < TURN_ENDS_AT))
            }
        }
    }

    #[inline(always)]
    fn hand_below(&mut self, limit: u8) -> Finish {
        if self.dealt >= self.shuffled {
            self.shuffle_more();
        }
        if let Some(cards) = self.cards[self.dealt..self.shuffled].first_chunk() {
            let (total, size) = Total::of_first_cards(cards.map(CardValue::points), limit);
            if total.value() >= limit {
                self.dealt += size;
                return Finish::new(total, size);
            }
        }
        self.hand_while(|_, total, _| total.value() < limit)
    }

    /// Deals two cards, then more while `hits` says so of the hand's total and its number of cards.
    #[inline]
    pub(super) fn hand_while(&mut self, mut hits: impl FnMut(&Self, Total, usize) -> bool) -> Finish {
        let (mut total, mut cards) = (Total::default().with(self.card().points()).with(self.card().points()), 2);
        while hits(self, total, cards) {
            (total, cards) = (total.with(self.card().points()), cards + 1);
        }
        Finish::new(total, cards)
    }

    #[inline]
    fn card(&mut self) -> CardValue {
        if self.dealt >= self.shuffled {
            self.shuffle_more();
        }
        self.dealt += 1;
        self.cards[self.dealt - 1]
    }

    /// The next steps of a Fisher-Yates shuffle, in which the deck and the refill stay apart.
    fn shuffle_more(&mut self) {
        let (all, deck_size) = (self.cards.len(), self.deck_size);
        let (cards, mut fraction) = (&mut self.cards[..], 0);
        for (step, place) in (self.shuffled..all).take(SHUFFLED_AT_ONCE).enumerate() {
            if step % CARDS_PER_NUMBER == 0 {
                fraction = self.generator.next_u64();
            }
            let end = if place < deck_size { deck_size } else { all };
            let (offset, rest) = scale(fraction, (end - place) as u64);
            cards.swap(place, place + offset as usize);
            fraction = rest;
        }
        self.shuffled = all.min(self.shuffled + SHUFFLED_AT_ONCE);
    }
}
