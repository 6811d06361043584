//! The random numbers behind a deal number. They may never change.
//!
//! The bots have a generator of their own, and every move has its own section of it. So no choice changes the cards, or
//! anyone's later random numbers.
//!
//! Let k be the first output of SplitMix64, seeded with the deal number's bitwise NOT. Move m uses SplitMix64 seeded
//! with k + m × 65537 × 0x9e3779b97f4a7c15. Each "number below n", as `deck.rs` defines it, takes x from a new output.
//!
//! - In solitaire, m is the number of cards already placed or discarded.
//! - At the table, m is 32 × (3 × (round − 1) + seat) + the number of cards in the hand. Seats count from 0.
//!
//! A bet from a to b is a plus a number below b − a + 1. The `random` bot hits when a number below 2 is 0.

use std::fmt;
use std::ops::RangeInclusive;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::DealNumber;

/// Turns 64 random bits into a random number below `bound`. Returns that number and the unused random bits, from which
/// another number can be made.
///
/// The two results are the high and the low 64 bits of `random_bits` times `bound`.
#[inline]
pub(crate) fn number_below(random_bits: u64, bound: u64) -> (u64, u64) {
    let product = u128::from(random_bits) * u128::from(bound);
    ((product >> 64) as u64, product as u64)
}

/// The source of the random numbers for all moves of a deal. It is one SplitMix64 sequence, in which each move has a
/// section of its own. So no choice changes the numbers of a later move, and a saved game needs no generator state.
#[derive(Clone, Copy)]
pub(crate) struct DealDice(u64);

impl DealDice {
    /// The distance between the seeds of two moves. SplitMix64 adds the first factor to its state for each output, so
    /// each move has 65,537 outputs to itself.
    const SEED_STEP_PER_MOVE: u64 = 0x9e37_79b9_7f4a_7c15_u64.wrapping_mul(65_537);

    /// The random numbers of the game that is dealt by this number.
    pub(crate) fn for_deal(deal: DealNumber) -> Self {
        Self::from_seed(deal.get())
    }

    /// The random numbers of a game that is reshuffled with `number`. They differ from those of every deal.
    pub(crate) fn for_reshuffle(number: DealNumber) -> Self {
        Self::from_seed(number.reshuffle_seed())
    }

    /// Starts the sequence from `seed` with its bits flipped, because the deck's generator starts from `seed` itself.
    fn from_seed(seed: u64) -> Self {
        Self(SplitMix64::seed_from_u64(!seed).next_u64())
    }

    /// The random numbers of the move with this index. The same index always gives the same numbers.
    #[inline]
    pub(crate) fn for_move(self, index: u64) -> Dice {
        Dice::from_seed(self.0.wrapping_add(index.wrapping_mul(Self::SEED_STEP_PER_MOVE)))
    }
}

/// The random numbers that a strategy may use. They are fixed by the deal number, and cannot move the cards.
#[derive(Clone)]
pub struct Dice(SplitMix64);

impl Dice {
    /// Makes the random numbers of `seed`, for tests and tools that play outside any deal.
    #[inline]
    pub fn from_seed(seed: u64) -> Self {
        Self(SplitMix64::seed_from_u64(seed))
    }

    /// A random number in `range`, both ends included, each equally likely. An empty range gives its start.
    #[inline]
    pub fn between(&mut self, range: RangeInclusive<u16>) -> u16 {
        let (low, high) = range.into_inner();
        let count = u64::from(high.saturating_sub(low)) + 1;
        let (offset, _) = number_below(self.0.next_u64(), count);
        low + offset as u16
    }

    /// Picks one of a few `choices` at random, each equally likely. Returns `None` if there are none.
    pub(crate) fn pick<T: Clone>(&mut self, choices: &[T]) -> Option<T> {
        let last_index = choices.len().saturating_sub(1) as u16;
        let index = self.between(0..=last_index);
        choices.get(usize::from(index)).cloned()
    }

    /// A uniform random number from 0 up to, but not including, 1.
    pub fn fraction(&mut self) -> f64 {
        // An `f64` holds 53 bits exactly, so only that many random bits are used.
        let bits = f64::MANTISSA_DIGITS;
        (self.0.next_u64() >> (u64::BITS - bits)) as f64 / (1u64 << bits) as f64
    }
}

/// Hides the generator's state, because a strategy could work out the deal from it.
impl fmt::Debug for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dice").finish_non_exhaustive()
    }
}
