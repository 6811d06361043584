//! The random numbers behind a deal number. They are frozen: see `docs/deals.md`.

use std::fmt;
use std::ops::RangeInclusive;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::DealNumber;

/// Splits `fraction` x `bound` / 2^64 into a whole number below `bound`, and the fraction left over.
#[inline]
pub(crate) fn scale(fraction: u64, bound: u64) -> (u64, u64) {
    let product = u128::from(fraction) * u128::from(bound);
    ((product >> 64) as u64, product as u64)
}

/// The dice of all of a deal's moves: one SplitMix64 sequence, in which each move has a stretch of its own. No
/// choice can shift a later move's dice, and a resumed game needs no generator state.
#[derive(Clone, Copy)]
pub(crate) struct DealDice(u64);

impl DealDice {
    /// SplitMix64's step, times the outputs in a stretch.
    const STRETCH: u64 = 0x9e37_79b9_7f4a_7c15_u64.wrapping_mul(65_537);

    pub(crate) fn of(deal: DealNumber) -> Self {
        Self::from_seed(deal.get())
    }

    pub(crate) fn of_reshuffle(number: DealNumber) -> Self {
        Self::from_seed(number.reshuffle_seed())
    }

    /// The bits are flipped because the deck's generator starts from the same seed.
    fn from_seed(seed: u64) -> Self {
        Self(SplitMix64::seed_from_u64(!seed).next_u64())
    }

    #[inline]
    pub(crate) fn for_move(self, index: u64) -> Dice {
        Dice::from_seed(self.0.wrapping_add(index.wrapping_mul(Self::STRETCH)))
    }
}

/// The random numbers that a strategy may use. They are fixed by the deal number, and cannot move the cards.
#[derive(Clone)]
pub struct Dice(SplitMix64);

impl Dice {
    /// A stream for tests and tools that play outside any deal.
    #[inline]
    pub fn from_seed(seed: u64) -> Self {
        Self(SplitMix64::seed_from_u64(seed))
    }

    /// A uniform number in `range`, both ends included. An empty range gives its start.
    #[inline]
    pub fn between(&mut self, range: RangeInclusive<u16>) -> u16 {
        let (low, high) = range.into_inner();
        low + scale(self.0.next_u64(), u64::from(high.saturating_sub(low)) + 1).0 as u16
    }

    /// One of a few `choices`, evenly; `None` if there are none.
    pub(crate) fn pick<T: Clone>(&mut self, choices: &[T]) -> Option<T> {
        choices.get(usize::from(self.between(0..=choices.len().saturating_sub(1) as u16))).cloned()
    }

    /// A uniform number from 0 up to, but not including, 1.
    pub fn fraction(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }
}

/// Shows no state, from which the deal could be worked out.
impl fmt::Debug for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dice").finish_non_exhaustive()
    }
}
