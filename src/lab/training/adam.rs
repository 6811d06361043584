//! The Adam optimiser, which is a form of gradient descent.
//!
//! Adam moves each weight by a running average of its gradient, divided by the gradient's typical size. Every weight
//! therefore learns at about the same speed. This version skips the blocks of weights that a batch did not touch.

use multiversion::multiversion;

use crate::coach::solitaire::block::{Block, LANES};

/// The share of the gradient's running average that stays after a step.
const MEAN_DECAY: f32 = 0.9;
/// The new gradient's share of its running average.
const MEAN_UPDATE: f32 = 0.1;
/// The share of the squared gradient's running average that stays after a step.
const SQUARE_DECAY: f32 = 0.995;
/// The new squared gradient's share of its running average.
const SQUARE_UPDATE: f32 = 0.005;
/// A tiny amount added to both averages, so that those of idle units do not decay into subnormal floats, which are
/// slow.
const FLOOR: f32 = 1e-12;
/// An amount added to the gradient's typical size, so that a tiny gradient cannot cause a large step.
const EPSILON: f32 = 1e-3;

/// The state of the Adam optimiser. Both lists are indexed like the network's blocks of weights.
pub(super) struct Adam {
    /// The running average of each weight's gradient.
    pub(super) mean: Vec<Block>,
    /// The running average of the square of each weight's gradient.
    pub(super) mean_square: Vec<Block>,
}

impl Adam {
    /// An optimiser that has seen no gradient yet, for a network with this many blocks of weights.
    pub(super) fn new(blocks: usize) -> Self {
        Self { mean: vec![Block::ZERO; blocks], mean_square: vec![Block::ZERO; blocks] }
    }
}

/// Takes one step of the Adam optimiser: moves `weights` against `gradient`, and then sets `gradient` to zero for the
/// next batch. Blocks whose gradient is all zero are skipped.
#[multiversion(targets("x86_64+avx2+fma"))]
pub(super) fn update_weights(adam: &mut Adam, weights: &mut [Block], gradient: &mut [Block], learning_rate: f32) {
    for (index, gradient) in gradient.iter_mut().enumerate() {
        // Combining the bits tests all the lanes without a branch for each.
        let is_untouched = gradient.0.iter().fold(0, |bits, slope| bits | slope.to_bits()) == 0;
        if is_untouched {
            continue;
        }
        let weights = &mut weights[index].0;
        let mean = &mut adam.mean[index].0;
        let mean_square = &mut adam.mean_square[index].0;
        for lane in 0..LANES {
            let slope = gradient.0[lane];
            mean[lane] = MEAN_DECAY * mean[lane] + MEAN_UPDATE * slope + FLOOR;
            mean_square[lane] = SQUARE_DECAY * mean_square[lane] + SQUARE_UPDATE * slope * slope + FLOOR;
            weights[lane] -= learning_rate * mean[lane] / (mean_square[lane].sqrt() + EPSILON);
        }
        *gradient = Block::ZERO;
    }
}
