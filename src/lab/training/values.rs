//! How the value network learns: from its own values one card later.

use multiversion::multiversion;
use multiversion::target::target_cfg_f;

use super::self_play::{self, Sample};
use super::{Model, fill_with_noise};
use crate::cards::Dice;
use crate::coach::assets::Asset;
use crate::coach::solitaire::features::{Features, deck_features};
use crate::coach::solitaire::network::{
    BLOCKS, Block, HIDDEN, Hidden, LANES, Network, OUTPUT, SECOND_LAYER, embedding, zeroed,
};

/// Errors above this many points pull no harder (the Huber loss).
const ERROR_CAP: f32 = 1.0;

impl Model for Network {
    type Sample = Sample;
    const ASSET: Asset = Asset::VALUE_WEIGHTS;

    fn zeroed() -> Self {
        Self(zeroed())
    }

    fn untrained(dice: &mut Dice) -> Self {
        let mut network = Self::zeroed();
        fill_with_noise(&mut network.0[..SECOND_LAYER], 0.04, dice);
        fill_with_noise(&mut network.0[SECOND_LAYER..], 0.08, dice);
        // Units start switched on, and half of them pull each way.
        let (biases, outputs) = network.0[OUTPUT].0.split_at_mut(HIDDEN);
        biases.fill(0.5);
        for (unit, weight) in outputs.iter_mut().enumerate() {
            *weight = if unit % 2 == 0 { 0.5 } else { -0.25 };
        }
        network
    }

    fn blocks(&self) -> &[Block] {
        &*self.0
    }

    fn blocks_mut(&mut self) -> &mut [Block] {
        &mut *self.0
    }

    fn label_game(&self, dice: Dice) -> Vec<Sample> {
        self_play::explore(self, dice)
    }

    fn accumulate(&self, batch: &[Sample], gradient: &mut Self) -> f64 {
        accumulate(self, batch, gradient)
    }

    fn play_game(&self, dice: Dice) -> Option<f64> {
        Some(self_play::adjusted_score(self, dice))
    }
}

#[multiversion(targets("x86_64+avx2+fma+popcnt+bmi1"))]
fn accumulate(network: &Network, batch: &[Sample], gradient: &mut Network) -> f64 {
    let mut squared = 0.0;
    for sample in batch {
        let error = if target_cfg_f!(any(target_feature = "fma", target_arch = "aarch64")) {
            backpropagate::<true>(network, sample, gradient)
        } else {
            backpropagate::<false>(network, sample, gradient)
        };
        squared += f64::from(error * error);
    }
    squared
}

#[inline(always)]
fn backpropagate<const FMA: bool>(network: &Network, sample: &Sample, gradient: &mut Network) -> f32 {
    let features = Features::of(&sample.state);
    let mut units = [[Block::ZERO; BLOCKS]; 9];
    let deck = deck_features(&sample.state.unseen);
    let (mut pooled, mut hidden) = ([Block::ZERO; BLOCKS], network.biases());
    for (block, pooled) in pooled.iter_mut().enumerate() {
        let deck = network.deck_input::<FMA>(block, &deck);
        *pooled = network.pool(block, &features, &deck, |line, sums| units[line][block] = *sums);
        network.feed::<FMA>(block, pooled, &mut hidden);
    }
    let error = network.output(&hidden) - sample.target;

    let pooled_slope = upper_layers(network, &pooled, &hidden, error.clamp(-ERROR_CAP, ERROR_CAP), gradient);
    for block in 0..BLOCKS {
        let mut shared_slope = Block::ZERO;
        for (rows, units) in features.lines.iter().zip(&units) {
            let mut slope = Block::ZERO;
            for lane in 0..LANES {
                slope.0[lane] = 2.0 * units[block].0[lane].max(0.0) * pooled_slope[block].0[lane];
            }
            shared_slope.add(&slope);
            for &row in rows.as_slice() {
                gradient.0[embedding(block, row)].add(&slope);
            }
        }
        for &row in features.board.as_slice() {
            gradient.0[embedding(block, row)].add(&shared_slope);
        }
        for (row, richness) in deck {
            gradient.0[embedding(block, row)].add_scaled::<FMA>(&shared_slope, richness);
        }
    }
    error
}

/// Adds the gradient of the output and the second layer, and returns the slope at their input.
#[inline(always)]
fn upper_layers(
    network: &Network,
    pooled: &[Block; BLOCKS],
    hidden: &Hidden,
    error: f32,
    gradient: &mut Network,
) -> [Block; BLOCKS] {
    let mut slope = [0.0; HIDDEN];
    for unit in 0..HIDDEN {
        slope[unit] = if hidden[unit] > 0.0 { error * network.0[OUTPUT].0[HIDDEN + unit] } else { 0.0 };
        gradient.0[OUTPUT].0[unit] += slope[unit];
        gradient.0[OUTPUT].0[HIDDEN + unit] += error * hidden[unit].max(0.0);
    }
    let mut pooled_slope = [Block::ZERO; BLOCKS];
    for input in 0..BLOCKS * LANES {
        let value = pooled[input / LANES].0[input % LANES];
        let (block, half) = (SECOND_LAYER + input / 2, input % 2);
        let weights = network.0[block].0.as_chunks::<HIDDEN>().0[half];
        let sums = &mut gradient.0[block].0.as_chunks_mut::<HIDDEN>().0[half];
        let mut dot = [0.0; 8];
        for unit in 0..HIDDEN {
            sums[unit] += value * slope[unit];
        }
        for (weights, slope) in weights.as_chunks::<8>().0.iter().zip(slope.as_chunks::<8>().0) {
            for lane in 0..8 {
                dot[lane] += weights[lane] * slope[lane];
            }
        }
        pooled_slope[input / LANES].0[input % LANES] =
            ((dot[0] + dot[4]) + (dot[2] + dot[6])) + ((dot[1] + dot[5]) + (dot[3] + dot[7]));
    }
    pooled_slope
}
