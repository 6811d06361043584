//! The value network: the points still to come from a state. `docs/coaches.md` describes it.

use std::hint::black_box;
use std::sync::LazyLock;

use arrayvec::ArrayVec;
use multiversion::multiversion;
use multiversion::target::target_cfg_f;

use super::features::{self, Features, deck_features};
use super::packing::unpack;
use super::state::Placement;
use crate::coach::assets::Asset;

/// Floats in a [`Block`]: eight AVX registers, so that a running sum never leaves them.
pub(crate) const LANES: usize = 64;
/// Blocks in an embedding.
pub(crate) const BLOCKS: usize = 3;
/// Units in the second layer. Each block of its weights serves two inputs.
pub(crate) const HIDDEN: usize = LANES / 2;
/// Where the second layer's weights start, in blocks.
pub(crate) const SECOND_LAYER: usize = features::ROWS * BLOCKS;
/// The last block: the second layer's biases, then the output's weights.
pub(crate) const OUTPUT: usize = SECOND_LAYER + BLOCKS * LANES / 2;

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub(crate) struct Block(pub(crate) [f32; LANES]);

impl Block {
    pub(crate) const ZERO: Self = Self([0.0; LANES]);

    #[inline(always)]
    pub(crate) fn add(&mut self, other: &Self) {
        for lane in 0..LANES {
            self.0[lane] += other.0[lane];
        }
    }

    #[inline(always)]
    pub(crate) fn add_scaled<const FMA: bool>(&mut self, other: &Self, scale: f32) {
        for lane in 0..LANES {
            self.0[lane] = mul_add::<FMA>(other.0[lane], scale, self.0[lane]);
        }
    }

    pub(crate) fn rectified(self) -> Self {
        Self(self.0.map(rectify))
    }

    pub(crate) fn dot(&self, other: &Self) -> f32 {
        // Eight separate sums, since the compiler may not reorder one.
        let mut sums = [0.0; 8];
        for lane in 0..LANES {
            sums[lane % 8] += self.0[lane] * other.0[lane];
        }
        sums.iter().sum()
    }
}

pub(crate) fn zeroed<const BLOCKS: usize>() -> Box<[Block; BLOCKS]> {
    vec![Block::ZERO; BLOCKS].try_into().expect("the length is right")
}

/// Without the FMA instruction `f32::mul_add` is a library call, about 100 times slower.
#[inline(always)]
fn mul_add<const FMA: bool>(a: f32, b: f32, c: f32) -> f32 {
    if FMA { a.mul_add(b, c) } else { a * b + c }
}

/// The second layer's units, before they are rectified.
pub(crate) type Hidden = [f32; HIDDEN];

/// One value for each of a list of [`Placement`]s.
pub(crate) type Values = ArrayVec<f32, 17>;

/// Every weight, in one run of blocks. The trainer keeps gradients in the same shape.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Network(pub(crate) Box<[Block; OUTPUT + 1]>);

impl Network {
    /// The network that ships in the program.
    pub(crate) fn trained() -> &'static Self {
        static TRAINED: LazyLock<Network> = LazyLock::new(|| Network(unpack(Asset::VALUE_WEIGHTS.body())));
        &TRAINED
    }

    /// What each way of playing one card is worth: the points it earns and those still to come.
    pub(crate) fn rate(&self, placements: &[Placement]) -> Values {
        rate_on_best_target(self, placements)
    }

    /// [`Self::rate`] for a fixed choice of instructions.
    #[inline(always)]
    pub(crate) fn rate_with<const FMA: bool>(&self, placements: &[Placement]) -> Values {
        let Some(first) = placements.first() else { return Values::new() };
        let deck = deck_features(&first.after.unseen);
        let mut moves: ArrayVec<_, 17> = ArrayVec::new();
        for placement in placements {
            moves.push((Features::of(&placement.after), self.biases()));
        }
        // One block at a time for all the moves, so that its weights stay in the first-level cache.
        for block in 0..BLOCKS {
            let deck = self.deck_input::<FMA>(block, &deck);
            for (features, hidden) in &mut moves {
                self.feed::<FMA>(block, &self.pool(block, features, &deck, |_, _| ()), hidden);
            }
        }
        let mut values = Values::new();
        for (placement, (_, hidden)) in placements.iter().zip(&moves) {
            values
                .push(f32::from(placement.earned) + if placement.after.is_over() { 0.0 } else { self.output(hidden) });
        }
        values
    }

    /// The deck's share of the first layer, which all moves with one card have in common.
    #[inline(always)]
    pub(crate) fn deck_input<const FMA: bool>(&self, block: usize, deck: &[(u16, f32); 10]) -> Block {
        let mut input = Block::ZERO;
        for &(row, richness) in deck {
            input.add_scaled::<FMA>(&self.0[embedding(block, row)], richness);
        }
        input
    }

    /// One block of the first layer: each unfinished line's units, rectified, squared and summed
    /// over the lines. `observe` is shown each line's units before they are rectified.
    #[inline(always)]
    pub(crate) fn pool(
        &self,
        block: usize,
        features: &Features,
        deck: &Block,
        mut observe: impl FnMut(usize, &Block),
    ) -> Block {
        let (mut pooled, mut shared) = (Block::ZERO, *deck);
        for &row in features.board.as_slice() {
            shared.add(&self.0[embedding(block, row)]);
        }
        // Added up in registers but then kept in memory, the shared sum leaves them to each line's own.
        let stored = black_box(shared);
        let shared = black_box(&stored);
        for (line, rows) in features.lines.iter().enumerate() {
            if rows.as_slice().is_empty() {
                continue;
            }
            let mut units = *shared;
            for &row in rows.as_slice() {
                units.add(&self.0[embedding(block, row)]);
            }
            observe(line, &units);
            for lane in 0..LANES {
                pooled.0[lane] += rectify(units.0[lane]) * units.0[lane];
            }
        }
        pooled
    }

    #[inline(always)]
    pub(crate) fn biases(&self) -> Hidden {
        self.0[OUTPUT].0.as_chunks().0[0]
    }

    /// Adds one block's share to the second layer's units.
    #[inline(always)]
    pub(crate) fn feed<const FMA: bool>(&self, block: usize, pooled: &Block, hidden: &mut Hidden) {
        // Even and odd inputs are summed apart, which keeps eight multiplications in flight.
        let (mut even, mut odd) = (*hidden, [0.0; HIDDEN]);
        let weights = &self.0[SECOND_LAYER + block * LANES / 2..][..LANES / 2];
        for (pair, weights) in pooled.0.as_chunks::<2>().0.iter().zip(weights) {
            let (for_even, for_odd) = weights.0.split_at(HIDDEN);
            for (sum, &weight) in even.iter_mut().zip(for_even) {
                *sum = mul_add::<FMA>(weight, pair[0], *sum);
            }
            for (sum, &weight) in odd.iter_mut().zip(for_odd) {
                *sum = mul_add::<FMA>(weight, pair[1], *sum);
            }
        }
        for unit in 0..HIDDEN {
            hidden[unit] = even[unit] + odd[unit];
        }
    }

    #[inline(always)]
    pub(crate) fn output(&self, hidden: &Hidden) -> f32 {
        let mut sums = [0.0; 8];
        for unit in 0..HIDDEN {
            sums[unit % 8] += rectify(hidden[unit]) * self.0[OUTPUT].0[HIDDEN + unit];
        }
        sums.iter().sum()
    }
}

/// Where one block of an embedding is kept.
#[inline(always)]
pub(crate) fn embedding(block: usize, row: u16) -> usize {
    block * features::ROWS + usize::from(row)
}

/// Unlike `f32::max`, this compiles to one instruction.
#[inline(always)]
fn rectify(x: f32) -> f32 {
    if x > 0.0 { x } else { 0.0 }
}

#[multiversion(targets("x86_64+avx2+fma+popcnt+bmi1"))]
fn rate_on_best_target(network: &Network, placements: &[Placement]) -> Values {
    if target_cfg_f!(any(target_feature = "fma", target_arch = "aarch64")) {
        network.rate_with::<true>(placements)
    } else {
        network.rate_with::<false>(placements)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cards::Dice;
    use crate::coach::solitaire::state::State;

    #[test]
    fn the_portable_fallback_gives_the_same_values() {
        let (network, mut dice) = (Network::trained(), Dice::from_seed(1));
        for placements in (0..30).flat_map(|_| State::random_game(&mut dice)) {
            for (best, portable) in network.rate(&placements).into_iter().zip(network.rate_with::<false>(&placements)) {
                assert!((best - portable).abs() < 1e-3, "{best} and {portable}");
            }
        }
    }
}
