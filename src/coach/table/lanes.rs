//! Doing the same arithmetic for many cases at once, such as for all hundred bets.
//!
//! Each case is one position, or lane, of an array. The compiler turns a loop over the lanes into vector instructions,
//! which handle several numbers in about the time of one.

use std::ops::{Add, AddAssign, Index, Mul, Sub};

/// One number for each of `N` cases, such as the hundred bets. Arithmetic is lane by lane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Lanes<const N: usize>(pub(super) [f32; N]);

impl<const N: usize> Lanes<N> {
    pub(super) const ZERO: Self = Self::all(0.0);

    /// Creates lanes that all hold `number`.
    #[inline(always)]
    pub(super) const fn all(number: f32) -> Self {
        Self([number; N])
    }

    /// Applies `operation` to each lane of `self` and the matching lane of `other`.
    #[inline(always)]
    pub(super) fn combine(mut self, other: Self, operation: impl Fn(f32, f32) -> f32) -> Self {
        for lane in 0..N {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
        }
        self
    }

    /// The highest number in any lane. `N` must be a power of two.
    #[inline(always)]
    pub(super) fn highest(mut self) -> f32 {
        // Comparing one half with the other takes a few vector instructions, where a plain loop would take `N` steps.
        let mut half = N / 2;
        while half > 0 {
            for lane in 0..half {
                self.0[lane] = if self.0[lane + half] > self.0[lane] { self.0[lane + half] } else { self.0[lane] };
            }
            half /= 2;
        }
        self.0[0]
    }

    /// Computes `self += other * factor` without a temporary copy, because a hundred lanes take longer to copy than to
    /// add.
    #[inline(always)]
    pub(super) fn add_scaled(&mut self, other: &Self, factor: f32) {
        for lane in 0..N {
            self.0[lane] += other.0[lane] * factor;
        }
    }
}

impl<const N: usize> Default for Lanes<N> {
    fn default() -> Self {
        Self::ZERO
    }
}

impl<const N: usize> Index<usize> for Lanes<N> {
    type Output = f32;

    #[inline(always)]
    fn index(&self, lane: usize) -> &f32 {
        &self.0[lane]
    }
}

impl<const N: usize> Add for Lanes<N> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.combine(other, f32::add)
    }
}

impl<const N: usize> AddAssign for Lanes<N> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<const N: usize> Sub for Lanes<N> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.combine(other, f32::sub)
    }
}

impl<const N: usize> Mul for Lanes<N> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        self.combine(other, f32::mul)
    }
}

impl<const N: usize> Mul<f32> for Lanes<N> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        self * Self::all(factor)
    }
}
