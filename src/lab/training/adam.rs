//! The Adam optimiser, skipping the weights that a batch did not touch.

use multiversion::multiversion;

use crate::coach::solitaire::network::{Block, LANES, Network};

/// Running averages of each weight's gradient and of its square.
pub(super) struct Adam {
    pub(super) mean: Network,
    pub(super) square: Network,
}

impl Adam {
    pub(super) fn new() -> Self {
        Self { mean: Network::zeroed(), square: Network::zeroed() }
    }

    /// Moves `network` against `gradient`, and clears that for the next batch.
    pub(super) fn step(&mut self, network: &mut Network, gradient: &mut Network, rate: f32) {
        step(self, network, gradient, rate);
    }
}

#[multiversion(targets("x86_64+avx2+fma"))]
fn step(adam: &mut Adam, network: &mut Network, gradient: &mut Network, rate: f32) {
    /// Keeps the averages of idle units from decaying into slow subnormal numbers.
    const FLOOR: f32 = 1e-12;
    for (index, gradient) in gradient.0.iter_mut().enumerate() {
        if gradient.0.iter().fold(0, |bits, slope| bits | slope.to_bits()) == 0 {
            continue;
        }
        let (weights, mean, square) = (&mut network.0[index].0, &mut adam.mean.0[index].0, &mut adam.square.0[index].0);
        for lane in 0..LANES {
            let slope = gradient.0[lane];
            mean[lane] = 0.9 * mean[lane] + 0.1 * slope + FLOOR;
            square[lane] = 0.995 * square[lane] + 0.005 * slope * slope + FLOOR;
            weights[lane] -= rate * mean[lane] / (square[lane].sqrt() + 1e-3);
        }
        *gradient = Block::ZERO;
    }
}
