//! The deck and its shuffle. The shuffle may never change, because deal numbers depend on it. It is our own,
//! because libraries change their shuffles between releases.
//!
//! These steps are enough to write it again in another language. All arithmetic wraps at 64 bits.
//!
//! 1. The generator is xoshiro256++. Its four words of state are the first four outputs of SplitMix64, seeded with the
//!    deal number.
//! 2. To take a number below n, multiply a 64-bit number x by n. The product's high 64 bits are the result, and its low
//!    64 bits are the next x.
//! 3. The order before shuffling is `AC AD AH AS 2C 2D` and so on to `KS`, without the stacked cards.
//! 4. The shuffle is Fisher-Yates, inside out. For each card i, from 0: when i is a multiple of 4, set x to the
//!    generator's next output. Take j, a number below i + 1. Move the card at j to i, and put the new card at j. Cards
//!    are dealt from index 0. Four draws from one output are uniform to one part in 10^12.
//! 5. When the table's deck runs out, repeat 3 and 4 without the cards on the table. The generator runs on.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::card::DECK_SIZE;
use super::random::number_below;
use super::{Card, Deal, DealNumber, Unseen};

/// How many random indices the shuffle takes from each 64-bit output of the generator.
const INDICES_PER_OUTPUT: usize = 4;

/// The cards of a game, in the order in which they are dealt. Dealing moves no card: it only advances an index.
#[derive(Clone)]
pub(crate) struct Deck {
    /// The cards of earlier rounds, then the cards on the table, then the cards still to come.
    cards: Vec<Card>,
    /// The index in `cards` of the first card on the table.
    table_start: usize,
    /// The index in `cards` of the next card to deal.
    next: usize,
    /// How many cards were on the table when the deck ran out, if it ran out in this round.
    shuffled_after: Option<usize>,
    generator: Xoshiro256PlusPlus,
}

impl Deck {
    /// The deck of `deal`: its stacked cards in order, and then all other cards, shuffled.
    pub(crate) fn new(deal: &Deal) -> Self {
        let mut cards = Vec::with_capacity(deal.stack().len() + DECK_SIZE);
        cards.extend_from_slice(deal.stack());
        let generator = Xoshiro256PlusPlus::seed_from_u64(deal.number().get());
        let mut deck = Self { cards, table_start: 0, next: 0, shuffled_after: None, generator };
        deck.add_missing_cards_shuffled();
        deck
    }

    /// A deck that has already dealt `on_table`. The cards to come have the `unseen` values, shuffled by `number`.
    pub(crate) fn partly_dealt(on_table: &[Card], unseen: Unseen, number: DealNumber) -> Self {
        let mut cards = on_table.to_vec();
        for (value, count) in (1..).zip(unseen.counts()) {
            let with_value = Card::all().filter(|card| card.value() == value);
            let not_on_table = with_value.clone().filter(|card| !on_table.contains(card));
            // A stacked deck can need more cards of a value than are left. Cards are then repeated.
            cards.extend(not_on_table.chain(with_value.cycle()).take(count.into()));
        }
        let generator = Xoshiro256PlusPlus::seed_from_u64(number.reshuffle_seed());
        let mut deck = Self { cards, table_start: 0, next: on_table.len(), shuffled_after: None, generator };
        deck.shuffle_cards_to_come();
        deck
    }

    /// A copy of the deck with the same cards on the table and the same values to come. The order of those values
    /// depends only on `number`, and so tells nothing about this deck's order.
    pub(crate) fn reshuffled(&self, number: DealNumber) -> Self {
        Self { shuffled_after: self.shuffled_after, ..Self::partly_dealt(self.on_table(), self.unseen(), number) }
    }

    /// Deals the next card onto the table and returns it. An empty deck is refilled first.
    #[inline]
    pub(crate) fn draw(&mut self) -> Card {
        if self.next == self.cards.len() {
            self.refill();
        }
        self.next += 1;
        self.cards[self.next - 1]
    }

    /// Shows the next `N` cards without dealing them, or returns `None` if fewer are left.
    #[inline]
    pub(crate) fn peek<const N: usize>(&self) -> Option<&[Card; N]> {
        self.cards[self.next..].first_chunk()
    }

    /// Deals onto the table the first `count` of the cards that [`Self::peek`] showed.
    #[inline]
    pub(crate) fn deal_peeked(&mut self, count: usize) {
        self.next += count;
    }

    /// The cards dealt since the table was last cleared.
    #[inline]
    pub(crate) fn on_table(&self) -> &[Card] {
        &self.cards[self.table_start..self.next]
    }

    /// Puts away the cards on the table, for a new round. They come back only when the deck is refilled.
    #[inline]
    pub(crate) fn clear_table(&mut self) {
        self.table_start = self.next;
        self.shuffled_after = None;
    }

    /// How many cards were on the table when the deck ran out and was shuffled, if that happened in this round.
    pub(crate) fn shuffled_after(&self) -> Option<usize> {
        self.shuffled_after
    }

    /// Counts the cards still to come, by value.
    pub(crate) fn unseen(&self) -> Unseen {
        Unseen::count(&self.cards[self.next..])
    }

    /// Refills the empty deck with every card that is not on the table, shuffled. Four hands cannot hold all 52 cards,
    /// so there is always a card to draw afterwards.
    #[inline(never)]
    fn refill(&mut self) {
        self.cards.drain(..self.table_start);
        self.table_start = 0;
        self.next = self.cards.len();
        self.shuffled_after = Some(self.next);
        self.add_missing_cards_shuffled();
    }

    /// Appends, in random order, each of the 52 cards that `self.cards` does not hold.
    ///
    /// The method is the "inside-out" Fisher-Yates shuffle: each new card takes a random index, and the card that was
    /// at that index moves to the end.
    fn add_missing_cards_shuffled(&mut self) {
        let mut missing = self.cards.iter().fold(Card::FULL_SET, |set, card| set & !card.bit());
        let count = missing.count_ones() as usize;
        // With 64 entries and indices modulo 64, the compiler leaves out the bounds checks.
        let mut shuffled = [Card::FILLER; 64];
        // A local copy of the generator can stay in registers.
        let mut generator = self.generator.clone();
        for batch_start in (0..count).step_by(INDICES_PER_OUTPUT) {
            let mut random_bits = generator.next_u64();
            for end in (batch_start..batch_start + INDICES_PER_OUTPUT).take_while(|&end| end < count) {
                let (index, unused_bits) = number_below(random_bits, end as u64 + 1);
                random_bits = unused_bits;
                shuffled[end % 64] = shuffled[index as usize % 64];
                shuffled[index as usize % 64] = Card::lowest_in_set(missing);
                // This clears the lowest bit, which is the card just added.
                missing &= missing - 1;
            }
        }
        self.generator = generator;
        self.cards.extend_from_slice(&shuffled[..count]);
    }

    /// Shuffles the cards that have not been dealt yet, by the Fisher-Yates method.
    fn shuffle_cards_to_come(&mut self) {
        let to_come = &mut self.cards[self.next..];
        for end in 0..to_come.len() {
            let (index, _) = number_below(self.generator.next_u64(), end as u64 + 1);
            to_come.swap(end, index as usize);
        }
    }
}
