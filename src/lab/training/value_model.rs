//! How the value network learns. Its target for a state is its own value one card later.
//!
//! Backpropagation runs the network forwards to find its error. Then it goes backwards through the layers, and uses the
//! chain rule to find how the loss changes with each weight. A "slope" here is the derivative of the loss with respect
//! to one number in the network.

use multiversion::multiversion;
use multiversion::target::target_cfg_f;

use super::self_play::{self, ValueExample};
use super::{Model, fill_with_noise};
use crate::cards::Dice;
use crate::coach::assets::DataFile;
use crate::coach::solitaire::LINES;
use crate::coach::solitaire::block::{Block, LANES, PARTIAL_SUMS, zeroed_blocks};
use crate::coach::solitaire::features::{DeckFeature, Features, deck_features};
use crate::coach::solitaire::value_network::{
    HIDDEN_UNITS, HIDDEN_WEIGHTS_START, HiddenLayer, OUTPUT_BLOCK, SLICES, ValueNetwork, embedding_index,
};

/// An error larger than this many points changes the weights no more than one of this size. This is the Huber loss.
const MAX_ERROR_SLOPE: f32 = 1.0;

impl Model for ValueNetwork {
    type Example = ValueExample;
    const FILE: DataFile = DataFile::VALUE_WEIGHTS;

    fn zeroed() -> Self {
        Self { weights: zeroed_blocks() }
    }

    /// A value network with small random weights, for training to start from.
    fn untrained(dice: &mut Dice) -> Self {
        let mut network = Self::zeroed();
        fill_with_noise(&mut network.weights[..HIDDEN_WEIGHTS_START], 0.04, dice);
        fill_with_noise(&mut network.weights[HIDDEN_WEIGHTS_START..], 0.08, dice);
        // Positive biases make the hidden units start active. Half of them raise the output, and half lower it.
        let (biases, output_weights) = network.weights[OUTPUT_BLOCK].0.split_at_mut(HIDDEN_UNITS);
        biases.fill(0.5);
        for (unit, weight) in output_weights.iter_mut().enumerate() {
            *weight = if unit % 2 == 0 { 0.5 } else { -0.25 };
        }
        network
    }

    fn weights(&self) -> &[Block] {
        &*self.weights
    }

    fn weights_mut(&mut self) -> &mut [Block] {
        &mut *self.weights
    }

    /// Plays one training game with this network, and returns a training example for each state of the game.
    fn examples_from_game(&self, dice: Dice) -> Vec<ValueExample> {
        self_play::play_training_game(self, dice)
    }

    /// Adds the gradient of every example in `batch` to `gradient`, and returns the sum of their squared errors.
    fn add_gradient(&self, batch: &[ValueExample], gradient: &mut Self) -> f64 {
        backpropagate_batch(self, batch, gradient)
    }

    /// Plays one game with this network's best moves, and returns its score minus the luck of the cards drawn.
    fn score_without_luck(&self, dice: Dice) -> Option<f64> {
        Some(self_play::score_without_luck(self, dice))
    }
}

/// Adds the gradient of every example in `batch` to `gradient`, using the fastest instructions that this processor has.
/// Returns the sum of the examples' squared errors.
#[multiversion(targets("x86_64+avx2+fma+popcnt+bmi1"))]
fn backpropagate_batch(network: &ValueNetwork, batch: &[ValueExample], gradient: &mut ValueNetwork) -> f64 {
    let mut squared_errors = 0.0;
    for example in batch {
        let error = if target_cfg_f!(any(target_feature = "fma", target_arch = "aarch64")) {
            backpropagate::<true>(network, example, gradient)
        } else {
            backpropagate::<false>(network, example, gradient)
        };
        squared_errors += f64::from(error * error);
    }
    squared_errors
}

/// Runs the value network on one `example`, and adds the gradient of its loss to `gradient`. Returns the error: the
/// network's output minus the example's target.
#[inline(always)]
fn backpropagate<const FMA: bool>(network: &ValueNetwork, example: &ValueExample, gradient: &mut ValueNetwork) -> f32 {
    // Go forwards, and keep the first layer's units, indexed by line and then by slice.
    let features = Features::of(&example.state);
    let mut units = [[Block::ZERO; SLICES]; LINES];
    let deck = deck_features(&example.state.unseen);
    let mut pooled = [Block::ZERO; SLICES];
    let mut hidden = network.hidden_biases();
    for (slice, pooled) in pooled.iter_mut().enumerate() {
        let deck_sum = network.sum_deck_embeddings::<FMA>(slice, &deck);
        *pooled = network.pool_lines(slice, &features, &deck_sum, |line, line_units| units[line][slice] = *line_units);
        network.add_to_hidden::<FMA>(slice, pooled, &mut hidden);
    }
    let error = network.output(&hidden) - example.target;

    // Go backwards. An embedding gets the slope of every line that it was added to.
    let output_slope = error.clamp(-MAX_ERROR_SLOPE, MAX_ERROR_SLOPE);
    let pooled_slope = backpropagate_last_layers(network, &pooled, &hidden, output_slope, gradient);
    for slice in 0..SLICES {
        let mut shared_slope = Block::ZERO;
        for (line_features, line_units) in features.lines.iter().zip(&units) {
            let mut slope = Block::ZERO;
            for lane in 0..LANES {
                // The derivative of max(x, 0) squared is 2 max(x, 0).
                slope.0[lane] = 2.0 * line_units[slice].0[lane].max(0.0) * pooled_slope[slice].0[lane];
            }
            shared_slope.add(&slope);
            for &feature in line_features.as_slice() {
                gradient.weights[embedding_index(slice, feature)].add(&slope);
            }
        }
        for &feature in features.board.as_slice() {
            gradient.weights[embedding_index(slice, feature)].add(&shared_slope);
        }
        for DeckFeature { feature, surplus } in deck {
            gradient.weights[embedding_index(slice, feature)].add_scaled::<FMA>(&shared_slope, surplus);
        }
    }
    error
}

/// Backpropagates through the output and the hidden layer. Adds the gradient of their weights and biases to `gradient`,
/// and returns the slope of the loss at each of the `pooled` inputs.
#[inline(always)]
fn backpropagate_last_layers(
    network: &ValueNetwork,
    pooled: &[Block; SLICES],
    hidden: &HiddenLayer,
    output_slope: f32,
    gradient: &mut ValueNetwork,
) -> [Block; SLICES] {
    let mut hidden_slope = [0.0; HIDDEN_UNITS];
    for unit in 0..HIDDEN_UNITS {
        let output_weight = network.weights[OUTPUT_BLOCK].0[HIDDEN_UNITS + unit];
        hidden_slope[unit] = if hidden[unit] > 0.0 { output_slope * output_weight } else { 0.0 };
        gradient.weights[OUTPUT_BLOCK].0[unit] += hidden_slope[unit];
        gradient.weights[OUTPUT_BLOCK].0[HIDDEN_UNITS + unit] += output_slope * hidden[unit].max(0.0);
    }
    let mut pooled_slope = [Block::ZERO; SLICES];
    for input in 0..SLICES * LANES {
        let input_value = pooled[input / LANES].0[input % LANES];
        // The weights from one input to all the hidden units fill half of a block.
        let block = HIDDEN_WEIGHTS_START + input / 2;
        let half = input % 2;
        let weights = network.weights[block].0.as_chunks::<HIDDEN_UNITS>().0[half];
        let weight_slopes = &mut gradient.weights[block].0.as_chunks_mut::<HIDDEN_UNITS>().0[half];
        for unit in 0..HIDDEN_UNITS {
            weight_slopes[unit] += input_value * hidden_slope[unit];
        }
        pooled_slope[input / LANES].0[input % LANES] = dot_product(&weights, &hidden_slope);
    }
    pooled_slope
}

/// Multiplies `a` and `b` element by element and sums the products, in an order that suits vector instructions.
#[inline(always)]
fn dot_product(a: &[f32; HIDDEN_UNITS], b: &[f32; HIDDEN_UNITS]) -> f32 {
    let mut sums = [0.0; PARTIAL_SUMS];
    for (a, b) in a.as_chunks::<PARTIAL_SUMS>().0.iter().zip(b.as_chunks::<PARTIAL_SUMS>().0) {
        for lane in 0..PARTIAL_SUMS {
            sums[lane] += a[lane] * b[lane];
        }
    }
    ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]))
}
