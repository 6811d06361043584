//! How the forecast network learns. Its target for a state is its own forecast one card later, after that card has been
//! played as the value network would play it.
//!
//! A "slope" here is the derivative of the loss with respect to one number in the network.

use super::{Model, fill_with_noise, self_play};
use crate::cards::Dice;
use crate::coach::assets::DataFile;
use crate::coach::solitaire::LINES;
use crate::coach::solitaire::block::{Block, zeroed_blocks};
use crate::coach::solitaire::features::{DeckFeature, Features, deck_features};
use crate::coach::solitaire::forecast_network::{
    Activations, BIAS_BLOCK, ForecastNetwork, LinePoints, OUTPUT_BLOCK, OWN_WEIGHTS_START, SUM_WEIGHTS_START,
};
use crate::coach::solitaire::state::BoardState;
use crate::coach::solitaire::value_network::ValueNetwork;

/// This share of games has extra small cards and is played at random, so that training meets rare hands such as four
/// twos.
const RANDOM_GAME_SHARE: f64 = 0.15;

/// A training example for the forecast network.
pub(super) struct ForecastExample {
    state: BoardState,
    /// The points that the network should forecast for each line.
    target: LinePoints,
}

impl Model for ForecastNetwork {
    type Example = ForecastExample;
    const FILE: DataFile = DataFile::FORECAST_WEIGHTS;

    fn zeroed() -> Self {
        Self { weights: zeroed_blocks() }
    }

    /// A forecast network with small random weights, for training to start from.
    fn untrained(dice: &mut Dice) -> Self {
        let mut network = Self::zeroed();
        fill_with_noise(&mut network.weights[..OWN_WEIGHTS_START], 0.1, dice);
        fill_with_noise(&mut network.weights[OWN_WEIGHTS_START..SUM_WEIGHTS_START], 0.2, dice);
        fill_with_noise(&mut network.weights[SUM_WEIGHTS_START..BIAS_BLOCK], 0.03, dice);
        fill_with_noise(&mut network.weights[OUTPUT_BLOCK..], 0.3, dice);
        // Positive biases make the second layer's units start active.
        network.weights[BIAS_BLOCK].0.fill(0.3);
        network
    }

    fn weights(&self) -> &[Block] {
        &*self.weights
    }

    fn weights_mut(&mut self) -> &mut [Block] {
        &mut *self.weights
    }

    /// Plays one game, at random or with the value network, and returns a training example for each unfinished state.
    /// An example's target is this network's own forecast, looking one card ahead.
    fn examples_from_game(&self, mut dice: Dice) -> Vec<ForecastExample> {
        let states = if dice.fraction() < RANDOM_GAME_SHARE {
            random_states(&mut dice)
        } else {
            let examples = self_play::play_training_game(ValueNetwork::trained(), dice);
            examples.into_iter().map(|example| example.state).collect()
        };
        let unfinished = states.into_iter().filter(|state| !state.is_over());
        unfinished.map(|state| ForecastExample { state, target: self.line_points(&state, 1) }).collect()
    }

    /// Adds the gradient of every example in `batch` to `gradient`, and returns the sum of their squared errors.
    fn add_gradient(&self, batch: &[ForecastExample], gradient: &mut Self) -> f64 {
        let mut squared_errors = 0.0;
        for example in batch {
            squared_errors += f64::from(backpropagate(self, example, gradient));
        }
        squared_errors
    }
}

/// Plays a game of random moves, and for each of its turns returns the state after one randomly chosen move.
fn random_states(dice: &mut Dice) -> Vec<BoardState> {
    let mut states = Vec::new();
    for placements in BoardState::random_game(dice) {
        if let Some(placement) = dice.pick(&placements) {
            states.push(placement.after);
        }
    }
    states
}

/// Runs the forecast network on one `example`, and adds the gradient of its loss to `gradient`. Returns the mean
/// squared error of the nine lines.
fn backpropagate(network: &ForecastNetwork, example: &ForecastExample, gradient: &mut ForecastNetwork) -> f32 {
    let ForecastExample { state, target } = example;
    let Activations { first, first_sum, second, points } = network.forward_pass(state);
    let errors: LinePoints = std::array::from_fn(|line| points[line] - target[line]);

    // Go back through the output and the second layer.
    let mut first_slopes = [Block::ZERO; LINES];
    let mut second_slope_sum = Block::ZERO;
    for line in 0..LINES {
        gradient.weights[OUTPUT_BLOCK].add_scaled::<false>(&second[line], errors[line]);
        let slope = slopes_of_active_units(&second[line], |unit| errors[line] * network.weights[OUTPUT_BLOCK].0[unit]);
        first_slopes[line] = backpropagate_weights(network, OWN_WEIGHTS_START, &first[line], &slope, gradient);
        second_slope_sum.add(&slope);
    }
    gradient.weights[BIAS_BLOCK].add(&second_slope_sum);
    let first_sum_slope = backpropagate_weights(network, SUM_WEIGHTS_START, &first_sum, &second_slope_sum, gradient);

    // Go back through the first layer. An embedding gets the slope of every line that it was added to.
    let features = Features::of(state);
    let mut shared_slope = Block::ZERO;
    for (line, line_features) in features.lines.iter().enumerate() {
        let slope = slopes_of_active_units(&first[line], |unit| first_slopes[line].0[unit] + first_sum_slope.0[unit]);
        for &feature in line_features.as_slice() {
            gradient.weights[usize::from(feature)].add(&slope);
        }
        shared_slope.add(&slope);
    }
    for &feature in features.board.as_slice() {
        gradient.weights[usize::from(feature)].add(&shared_slope);
    }
    for DeckFeature { feature, surplus } in deck_features(&state.unseen) {
        gradient.weights[usize::from(feature)].add_scaled::<false>(&shared_slope, surplus);
    }
    errors.iter().map(|error| error * error).sum::<f32>() / LINES as f32
}

/// A block that holds `slope(unit)` for each positive one of `units`, and zero for the others. A unit that was
/// rectified to zero had no effect on the result, so no slope passes back through it.
fn slopes_of_active_units(units: &Block, slope: impl Fn(usize) -> f32) -> Block {
    Block(std::array::from_fn(|unit| if units.0[unit] > 0.0 { slope(unit) } else { 0.0 }))
}

/// Backpropagates `output_slope` through the weights that start at block `weights_start`, one block for each of the
/// `inputs`. Adds those weights' gradient to `gradient`, and returns the slope of the loss at each positive input.
fn backpropagate_weights(
    network: &ForecastNetwork,
    weights_start: usize,
    inputs: &Block,
    output_slope: &Block,
    gradient: &mut ForecastNetwork,
) -> Block {
    let mut input_slope = Block::ZERO;
    for (unit, &input) in inputs.0.iter().enumerate() {
        if input > 0.0 {
            gradient.weights[weights_start + unit].add_scaled::<false>(output_slope, input);
            input_slope.0[unit] = network.weights[weights_start + unit].dot(output_slope);
        }
    }
    input_slope
}
