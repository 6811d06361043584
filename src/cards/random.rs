//! The random numbers behind a deal number. They are frozen: see `docs/deals.md`.

use std::fmt;
use std::ops::RangeInclusive;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::DealNumber;

/// A uniform number below `bound`, by Lemire's multiply-and-reject method on an output's top 32 bits.
#[inline]
pub(super) fn below(generator: &mut impl Rng, bound: u32) -> u32 {
    loop {
        let product = (generator.next_u64() >> 32) * u64::from(bound);
        let fraction = product as u32;
        if fraction >= bound || fraction >= bound.wrapping_neg() % bound {
            return (product >> 32) as u32;
        }
    }
}

/// The chance that a strategy may use. It is fixed by the deal number, and cannot move the cards.
#[derive(Clone)]
pub struct Luck(SplitMix64);

impl Luck {
    /// Every move has a stream of its own, so no choice shifts a later move's luck and a resumed
    /// game needs no generator state.
    #[inline]
    pub(crate) fn for_move(deal: DealNumber, index: u64) -> Self {
        let first_output = |seed| SplitMix64::seed_from_u64(seed).next_u64();
        Self(SplitMix64::seed_from_u64(first_output(first_output(!deal.get()).wrapping_add(index))))
    }

    /// A stream for tests and tools that play outside any deal.
    pub fn from_seed(seed: u64) -> Self {
        Self(SplitMix64::seed_from_u64(seed))
    }

    /// A uniform number in `range`, both ends included. An empty range gives its start.
    #[inline]
    pub fn between(&mut self, range: RangeInclusive<u16>) -> u16 {
        let (low, high) = range.into_inner();
        low + below(&mut self.0, u32::from(high.saturating_sub(low)) + 1) as u16
    }

    /// A uniform number from 0 up to, but not including, 1.
    pub fn fraction(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }
}

/// Shows no state, from which the deal could be worked out.
impl fmt::Debug for Luck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Luck").finish_non_exhaustive()
    }
}
