//! The arithmetic of the two networks, on blocks of 64 floats.
//!
//! Each loop here has a fixed length and does the same thing to every float. The compiler turns such a loop into vector
//! instructions, which handle several floats at once. A position in a block is called a lane.
//!
//! `FMA` says whether to use the fused multiply-add instruction, which computes `a * b + c` in one step.

/// How many floats a [`Block`] holds. They fill eight AVX registers, so a running sum can stay in registers.
pub(crate) const LANES: usize = 64;

/// How many separate sums a dot product keeps. The compiler may not reorder the additions of one float sum, but it can
/// do eight independent sums with one vector instruction.
pub(crate) const PARTIAL_SUMS: usize = 8;

/// A vector of 64 floats, which may be weights, the values of units, or gradients.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub(crate) struct Block(pub(crate) [f32; LANES]);

impl Block {
    pub(crate) const ZERO: Self = Self([0.0; LANES]);

    /// Adds `other` to this block, lane by lane.
    #[inline(always)]
    pub(crate) fn add(&mut self, other: &Self) {
        for lane in 0..LANES {
            self.0[lane] += other.0[lane];
        }
    }

    /// Adds `other` times `scale` to this block, lane by lane.
    #[inline(always)]
    pub(crate) fn add_scaled<const FMA: bool>(&mut self, other: &Self, scale: f32) {
        for lane in 0..LANES {
            self.0[lane] = mul_add::<FMA>(other.0[lane], scale, self.0[lane]);
        }
    }

    /// This block with every negative number replaced by zero.
    pub(super) fn rectified(self) -> Self {
        Self(self.0.map(rectify))
    }

    /// The dot product: the two blocks multiplied lane by lane, and then summed.
    pub(crate) fn dot(&self, other: &Self) -> f32 {
        let mut sums = [0.0; PARTIAL_SUMS];
        for lane in 0..LANES {
            sums[lane % PARTIAL_SUMS] += self.0[lane] * other.0[lane];
        }
        sums.iter().sum()
    }
}

/// Allocates `COUNT` blocks of zeros directly on the heap, because a whole network may be too large for the stack.
pub(crate) fn zeroed_blocks<const COUNT: usize>() -> Box<[Block; COUNT]> {
    vec![Block::ZERO; COUNT].try_into().expect("the length is right")
}

/// Computes `a * b + c`, in one fused step only if `FMA` is true. On a processor without that instruction,
/// `f32::mul_add` is a library call and about 100 times slower.
#[inline(always)]
pub(super) fn mul_add<const FMA: bool>(a: f32, b: f32, c: f32) -> f32 {
    if FMA { a.mul_add(b, c) } else { a * b + c }
}

/// Returns `x` if it is positive, and otherwise zero (the ReLU function). Unlike `f32::max`, this is one instruction.
#[inline(always)]
pub(super) fn rectify(x: f32) -> f32 {
    if x > 0.0 { x } else { 0.0 }
}
