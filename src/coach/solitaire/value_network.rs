//! The value network, which estimates the points still to come from a state.
//!
//! 1. The first layer gives each unfinished line 192 numbers, called units: the sum of the embeddings of its features.
//! 2. Each unit is rectified (made zero if it is negative) and squared. The results are summed over the lines, which is
//!    called pooling, so the order of the lines does not matter.
//! 3. The hidden layer has 32 units. Each is a bias plus a weighted sum of the 192 pooled numbers.
//! 4. The output is a weighted sum of the rectified hidden units.
//!
//! The first layer is computed in three slices of 64 units, so that each slice fits in one [`Block`].

use std::hint::black_box;
use std::sync::LazyLock;

use arrayvec::ArrayVec;
use multiversion::multiversion;
use multiversion::target::target_cfg_f;

use super::block::{Block, LANES, PARTIAL_SUMS, mul_add, rectify};
use super::features::{DeckFeature, FEATURE_COUNT, Features, deck_features};
use super::packing::unpack;
use super::state::Placement;
use super::{CARD_VALUES, MAX_MOVES};
use crate::coach::assets::DataFile;

/// How many slices of [`LANES`] units the first layer has.
pub(crate) const SLICES: usize = 3;
/// How many units the hidden layer has. One block holds the weights from two inputs to all of these units.
pub(crate) const HIDDEN_UNITS: usize = LANES / 2;
/// The index of the first block of the hidden layer's weights. The embeddings come before it.
pub(crate) const HIDDEN_WEIGHTS_START: usize = FEATURE_COUNT * SLICES;
/// The index of the last block. Its first half holds the hidden layer's biases, and its second half the output's
/// weights.
pub(crate) const OUTPUT_BLOCK: usize = HIDDEN_WEIGHTS_START + SLICES * LANES / 2;

/// The hidden layer's units, before they are rectified.
pub(crate) type HiddenLayer = [f32; HIDDEN_UNITS];

/// One value for each of a list of [`Placement`]s, in the same order.
pub(crate) type MoveValues = ArrayVec<f32, MAX_MOVES>;

/// The network that estimates the points still to come. The trainer also uses this type to hold a gradient.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ValueNetwork {
    /// All the weights: the embeddings (see [`embedding_index`]), then the hidden layer's, then [`OUTPUT_BLOCK`].
    pub(crate) weights: Box<[Block; OUTPUT_BLOCK + 1]>,
}

impl ValueNetwork {
    /// The network with the weights of `assets/solitaire.weights`, which are unpacked on first use.
    pub(crate) fn trained() -> &'static Self {
        static TRAINED: LazyLock<ValueNetwork> =
            LazyLock::new(|| ValueNetwork { weights: unpack(DataFile::VALUE_WEIGHTS.body()) });
        &TRAINED
    }

    /// The value of each way to play one card: the points that it earns at once, plus an estimate of those still to
    /// come.
    pub(crate) fn rate(&self, placements: &[Placement]) -> MoveValues {
        rate_with_fastest_instructions(self, placements)
    }

    /// The value of each way to play one card, as in [`Self::rate`]. Here the caller chooses whether to use the fused
    /// multiply-add instruction.
    #[inline(always)]
    pub(crate) fn rate_with<const FMA: bool>(&self, placements: &[Placement]) -> MoveValues {
        let Some(first) = placements.first() else { return MoveValues::new() };
        let deck = deck_features(&first.after.unseen);
        let mut moves: ArrayVec<(Features, HiddenLayer), MAX_MOVES> = ArrayVec::new();
        for placement in placements {
            moves.push((Features::of(&placement.after), self.hidden_biases()));
        }
        // Each slice is done for all the moves together, so that its weights stay in the processor's fastest cache.
        for slice in 0..SLICES {
            let deck_sum = self.sum_deck_embeddings::<FMA>(slice, &deck);
            for (features, hidden) in &mut moves {
                let pooled = self.pool_lines(slice, features, &deck_sum, |_, _| ());
                self.add_to_hidden::<FMA>(slice, &pooled, hidden);
            }
        }
        let mut values = MoveValues::new();
        for (placement, (_, hidden)) in placements.iter().zip(&moves) {
            let points_to_come = if placement.after.is_over() { 0.0 } else { self.output(hidden) };
            values.push(f32::from(placement.earned) + points_to_come);
        }
        values
    }

    /// The deck's contribution to one slice of the first layer. It is the same for every way to play one card.
    #[inline(always)]
    pub(crate) fn sum_deck_embeddings<const FMA: bool>(
        &self,
        slice: usize,
        deck: &[DeckFeature; CARD_VALUES],
    ) -> Block {
        let mut sum = Block::ZERO;
        for &DeckFeature { feature, surplus } in deck {
            sum.add_scaled::<FMA>(&self.weights[embedding_index(slice, feature)], surplus);
        }
        sum
    }

    /// Computes one slice of the first layer for each unfinished line, and returns the units rectified, squared and
    /// summed over the lines. For training, `observe` is given each line's index and its units before they are
    /// rectified.
    #[inline(always)]
    pub(crate) fn pool_lines(
        &self,
        slice: usize,
        features: &Features,
        deck_sum: &Block,
        mut observe: impl FnMut(usize, &Block),
    ) -> Block {
        let mut pooled = Block::ZERO;
        let mut shared = *deck_sum;
        for &feature in features.board.as_slice() {
            shared.add(&self.weights[embedding_index(slice, feature)]);
        }
        // `black_box` makes the compiler move the shared sum to memory, which frees the registers for each line's own
        // sum.
        let in_memory = black_box(shared);
        let shared = black_box(&in_memory);
        for (line, line_features) in features.lines.iter().enumerate() {
            if line_features.as_slice().is_empty() {
                continue;
            }
            let mut units = *shared;
            for &feature in line_features.as_slice() {
                units.add(&self.weights[embedding_index(slice, feature)]);
            }
            observe(line, &units);
            for lane in 0..LANES {
                pooled.0[lane] += rectify(units.0[lane]) * units.0[lane];
            }
        }
        pooled
    }

    /// The hidden layer's biases: the values that its units have before any input is added.
    #[inline(always)]
    pub(crate) fn hidden_biases(&self) -> HiddenLayer {
        let (halves, _) = self.weights[OUTPUT_BLOCK].0.as_chunks();
        halves[0]
    }

    /// Multiplies one slice of `pooled` inputs by the hidden layer's weights, and adds the result to `hidden`.
    #[inline(always)]
    pub(crate) fn add_to_hidden<const FMA: bool>(&self, slice: usize, pooled: &Block, hidden: &mut HiddenLayer) {
        // Even and odd inputs are summed separately, so that the processor can work on eight multiplications at once.
        let mut even_sums = *hidden;
        let mut odd_sums = [0.0; HIDDEN_UNITS];
        let weight_blocks = &self.weights[HIDDEN_WEIGHTS_START + slice * LANES / 2..][..LANES / 2];
        for (pair, weights) in weight_blocks.iter().enumerate() {
            let even_input = pooled.0[2 * pair];
            let odd_input = pooled.0[2 * pair + 1];
            // A block holds the even input's weights, and then the odd input's.
            for (unit, sum) in even_sums.iter_mut().enumerate() {
                *sum = mul_add::<FMA>(weights.0[unit], even_input, *sum);
            }
            for (unit, sum) in odd_sums.iter_mut().enumerate() {
                *sum = mul_add::<FMA>(weights.0[HIDDEN_UNITS + unit], odd_input, *sum);
            }
        }
        for unit in 0..HIDDEN_UNITS {
            hidden[unit] = even_sums[unit] + odd_sums[unit];
        }
    }

    /// The network's estimate of the points still to come: a weighted sum of the rectified `hidden` units.
    #[inline(always)]
    pub(crate) fn output(&self, hidden: &HiddenLayer) -> f32 {
        let mut sums = [0.0; PARTIAL_SUMS];
        for unit in 0..HIDDEN_UNITS {
            sums[unit % PARTIAL_SUMS] += rectify(hidden[unit]) * self.weights[OUTPUT_BLOCK].0[HIDDEN_UNITS + unit];
        }
        sums.iter().sum()
    }
}

/// The index in [`ValueNetwork::weights`] of one slice of a feature's embedding.
#[inline(always)]
pub(crate) fn embedding_index(slice: usize, feature: u16) -> usize {
    slice * FEATURE_COUNT + usize::from(feature)
}

/// The highest of these move values.
#[inline]
pub(crate) fn highest_value(values: &[f32]) -> f32 {
    values.iter().copied().fold(f32::MIN, f32::max)
}

/// Rates `placements` with the fastest instructions that this processor has. `multiversion` compiles the function once
/// for the listed processor features and once without them, and picks one of the two at run time.
#[multiversion(targets("x86_64+avx2+fma+popcnt+bmi1"))]
fn rate_with_fastest_instructions(network: &ValueNetwork, placements: &[Placement]) -> MoveValues {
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
    use crate::coach::solitaire::state::BoardState;

    #[test]
    fn the_portable_fallback_gives_the_same_values() {
        let network = ValueNetwork::trained();
        let mut dice = Dice::from_seed(1);
        for _ in 0..30 {
            for placements in BoardState::random_game(&mut dice) {
                let portable_values = network.rate_with::<false>(&placements);
                for (fastest, portable) in network.rate(&placements).into_iter().zip(portable_values) {
                    assert!((fastest - portable).abs() < 1e-3, "{fastest} and {portable}");
                }
            }
        }
    }
}
