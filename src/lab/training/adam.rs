//! The Adam optimiser, skipping the weights that a batch did not touch.

use multiversion::multiversion;

use crate::coach::solitaire::network::{Block, LANES};

/// Running averages of each weight's gradient and of its square.
pub(super) struct Adam {
    pub(super) mean: Vec<Block>,
    pub(super) square: Vec<Block>,
}

impl Adam {
    pub(super) fn new(blocks: usize) -> Self {
        Self { mean: vec![Block::ZERO; blocks], square: vec![Block::ZERO; blocks] }
    }

    /// Moves `weights` against `gradient`, and clears that for the next batch.
    pub(super) fn step(&mut self, weights: &mut [Block], gradient: &mut [Block], rate: f32) {
        step(self, weights, gradient, rate);
    }
}

#[multiversion(targets("x86_64+avx2+fma"))]
fn step(adam: &mut Adam, weights: &mut [Block], gradient: &mut [Block], rate: f32) {
    /// Keeps the averages of idle units from decaying into slow subnormal numbers.
    const FLOOR: f32 = 1e-12;
    for (index, gradient) in gradient.iter_mut().enumerate() {
        if gradient.0.iter().fold(0, |bits, slope| bits | slope.to_bits()) == 0 {
            continue;
        }
        let (weights, mean, square) = (&mut weights[index].0, &mut adam.mean[index].0, &mut adam.square[index].0);
        for lane in 0..LANES {
            let slope = gradient.0[lane];
            mean[lane] = 0.9 * mean[lane] + 0.1 * slope + FLOOR;
            square[lane] = 0.995 * square[lane] + 0.005 * slope * slope + FLOOR;
            weights[lane] -= rate * mean[lane] / (square[lane].sqrt() + 1e-3);
        }
        *gradient = Block::ZERO;
    }
}
