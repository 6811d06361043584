//! The cards of a playout, in a real order.
//!
//! Every playout needs a new shuffle, but deals only a few cards. So the cards are shuffled lazily: a few at a time,
//! just ahead of those being dealt.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::shoe::{CardValue, Pile, Shoe};
use crate::cards::{Total, number_below};
use crate::table::bots::HitRule;
use crate::table::settlement::{Finish, TURN_ENDS_AT};

/// How many cards are shuffled at a time: about one round's worth. Doing them together keeps the random number
/// generator away from the hit-or-hold branch, which the processor often predicts wrongly.
const SHUFFLED_AT_ONCE: usize = 12;
/// How many cards are shuffled with one 64-bit random number, which has plenty of bits for them.
const CARDS_PER_RANDOM_NUMBER: usize = 4;

/// The cards of a [`Shoe`] in an order, for dealing one playout after another.
pub(super) struct PlayoutDeck {
    /// The cards of the shoe's deck, and then those of its refill.
    cards: Vec<CardValue>,
    /// How many of `cards` belong to the shoe's deck.
    deck_size: usize,
    /// How many of `cards`, from the start, have been shuffled for this playout.
    shuffled: usize,
    /// How many of `cards` have been dealt in this playout. Setting this number back deals the same cards again.
    pub(super) dealt: usize,
    generator: Xoshiro256PlusPlus,
}

impl PlayoutDeck {
    /// A deck with no cards yet. Its random seed is fixed, so that a position always gets the same advice.
    pub(super) fn new() -> Self {
        Self { cards: Vec::new(), deck_size: 0, shuffled: 0, dealt: 0, generator: SeedableRng::seed_from_u64(0) }
    }

    /// Replaces the cards with those of `shoe`. Call [`Self::start_playout`] before dealing them.
    pub(super) fn load(&mut self, shoe: &Shoe) {
        self.cards.clear();
        for (value, count) in shoe.deck.counts().chain(shoe.refill.counts()) {
            self.cards.resize(self.cards.len() + usize::from(count), value);
        }
        self.deck_size = shoe.deck.len();
    }

    /// Puts all the dealt cards back, and marks every card as needing to be shuffled again before it is dealt.
    pub(super) fn start_playout(&mut self) {
        self.shuffled = 0;
        self.dealt = 0;
    }

    /// The cards dealt so far in this playout, in order.
    pub(super) fn dealt_cards(&self) -> &[CardValue] {
        &self.cards[..self.dealt]
    }

    /// The cards not yet dealt from the deck that the playout began with. The refill is not included.
    pub(super) fn left_in_deck(&self) -> Pile {
        self.cards.get(self.dealt..self.deck_size).unwrap_or_default().iter().copied().collect()
    }

    /// The cards that a player would now count as unseen: the rest of the deck, or the rest of the refill once dealing
    /// from the refill has begun.
    pub(super) fn unseen(&self) -> Pile {
        if self.dealt <= self.deck_size {
            self.left_in_deck()
        } else {
            self.cards[self.dealt..].iter().copied().collect()
        }
    }

    /// Deals a whole hand to a player who hits by this rule, and returns how the hand ends.
    #[inline(always)]
    pub(super) fn deal_hand(&mut self, hitting: HitRule) -> Finish {
        match hitting {
            HitRule::Below(limit) => self.deal_hand_hitting_below(limit.min(TURN_ENDS_AT)),
            HitRule::OnACoinToss => {
                // Each bit of a random number is one toss of the coin.
                let heads_in_a_row = self.generator.next_u64().trailing_zeros() as usize;
                self.deal_hand_while(|_, total, cards| (cards < 2 + heads_in_a_row) & (total.value() < TURN_ENDS_AT))
            }
        }
    }

    /// Deals two cards, and then more while the hand's total is below `limit`. Returns how the hand ends.
    #[inline(always)]
    fn deal_hand_hitting_below(&mut self, limit: u8) -> Finish {
        if self.dealt >= self.shuffled {
            self.shuffle_more();
        }
        // Most hands end within five cards, and `deal_up_to_five` plays those quickly because it has no branch.
        if let Some(cards) = self.cards[self.dealt..self.shuffled].first_chunk() {
            let (total, size) = Total::deal_up_to_five(cards.map(CardValue::points), limit);
            if total.value() >= limit {
                self.dealt += size;
                return Finish::new(total, size);
            }
        }
        self.deal_hand_while(|_, total, _| total.value() < limit)
    }

    /// Deals two cards, and then more while `should_hit` returns true. Returns how the hand ends. `should_hit` is given
    /// this deck, the hand's total and the hand's number of cards.
    #[inline]
    pub(super) fn deal_hand_while(&mut self, mut should_hit: impl FnMut(&Self, Total, usize) -> bool) -> Finish {
        let first = self.deal_card();
        let second = self.deal_card();
        let mut total = Total::default().with(first.points()).with(second.points());
        let mut cards = 2;
        while should_hit(self, total, cards) {
            total = total.with(self.deal_card().points());
            cards += 1;
        }
        Finish::new(total, cards)
    }

    /// Deals the next card, after shuffling some more cards if that is needed.
    #[inline]
    fn deal_card(&mut self) -> CardValue {
        if self.dealt >= self.shuffled {
            self.shuffle_more();
        }
        self.dealt += 1;
        self.cards[self.dealt - 1]
    }

    /// Puts the next [`SHUFFLED_AT_ONCE`] cards in random order, by continuing a Fisher-Yates shuffle. The deck's cards
    /// and the refill's cards are never mixed.
    fn shuffle_more(&mut self) {
        let card_count = self.cards.len();
        let deck_size = self.deck_size;
        let cards = &mut self.cards[..];
        let mut random_bits = 0;
        for (step, index) in (self.shuffled..card_count).take(SHUFFLED_AT_ONCE).enumerate() {
            if step % CARDS_PER_RANDOM_NUMBER == 0 {
                random_bits = self.generator.next_u64();
            }
            let pile_end = if index < deck_size { deck_size } else { card_count };
            let (offset, unused_bits) = number_below(random_bits, (pile_end - index) as u64);
            cards.swap(index, index + offset as usize);
            random_bits = unused_bits;
        }
        self.shuffled = card_count.min(self.shuffled + SHUFFLED_AT_ONCE);
    }
}
