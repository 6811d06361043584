//! How the forecaster learns: from its own forecasts one card later, as the value network plays.

use super::{Model, fill_with_noise, self_play};
use crate::cards::Dice;
use crate::coach::assets::Asset;
use crate::coach::solitaire::features::{Features, deck_features};
use crate::coach::solitaire::forecaster::{BIASES, FROM_ALL, FROM_OWN, Forecaster, Layers, LinePoints, OUTPUT};
use crate::coach::solitaire::network::{Block, Network, zeroed};
use crate::coach::solitaire::state::State;

/// This share of games is rich in small cards and played at random, to meet hands such as four twos.
const FREAK_GAMES: f64 = 0.15;

impl Model for Forecaster {
    type Sample = (State, LinePoints);
    const ASSET: Asset = Asset::FORECAST_WEIGHTS;

    fn zeroed() -> Self {
        Self(zeroed())
    }

    fn untrained(dice: &mut Dice) -> Self {
        let mut forecaster = Self::zeroed();
        fill_with_noise(&mut forecaster.0[..FROM_OWN], 0.1, dice);
        fill_with_noise(&mut forecaster.0[FROM_OWN..FROM_ALL], 0.2, dice);
        fill_with_noise(&mut forecaster.0[FROM_ALL..BIASES], 0.03, dice);
        fill_with_noise(&mut forecaster.0[OUTPUT..], 0.3, dice);
        // Units start switched on.
        forecaster.0[BIASES].0.fill(0.3);
        forecaster
    }

    fn blocks(&self) -> &[Block] {
        &*self.0
    }

    fn blocks_mut(&mut self) -> &mut [Block] {
        &mut *self.0
    }

    fn label_game(&self, mut dice: Dice) -> Vec<Self::Sample> {
        let states: Vec<_> = if dice.fraction() < FREAK_GAMES {
            State::random_game(&mut dice).iter().filter_map(|turn| Some(dice.pick(turn)?.after)).collect()
        } else {
            self_play::explore(Network::trained(), dice).into_iter().map(|sample| sample.state).collect()
        };
        states.into_iter().filter(|state| !state.is_over()).map(|state| (state, self.ahead(&state, 1))).collect()
    }

    fn accumulate(&self, batch: &[Self::Sample], gradient: &mut Self) -> f64 {
        batch.iter().map(|(state, target)| f64::from(backpropagate(self, state, target, gradient))).sum()
    }
}

/// Returns the mean squared error of the nine lines.
fn backpropagate(forecaster: &Forecaster, state: &State, target: &LinePoints, gradient: &mut Forecaster) -> f32 {
    let Layers { first, first_sum, second, points } = forecaster.layers(state);
    let errors: LinePoints = std::array::from_fn(|line| points[line] - target[line]);
    let (mut first_slopes, mut second_sum_slope) = ([Block::ZERO; 9], Block::ZERO);
    for line in 0..9 {
        gradient.0[OUTPUT].add_scaled::<false>(&second[line], errors[line]);
        let slope = where_active(&second[line], |unit| errors[line] * forecaster.0[OUTPUT].0[unit]);
        first_slopes[line] = through_weights(forecaster, FROM_OWN, &first[line], &slope, gradient);
        second_sum_slope.add(&slope);
    }
    gradient.0[BIASES].add(&second_sum_slope);
    let first_sum_slope = through_weights(forecaster, FROM_ALL, &first_sum, &second_sum_slope, gradient);

    let (features, mut board_slope) = (Features::of(state), Block::ZERO);
    for (line, rows) in features.lines.iter().enumerate() {
        let slope = where_active(&first[line], |unit| first_slopes[line].0[unit] + first_sum_slope.0[unit]);
        rows.as_slice().iter().for_each(|&row| gradient.0[usize::from(row)].add(&slope));
        board_slope.add(&slope);
    }
    for (row, weight) in features.board.as_slice().iter().map(|&row| (row, 1.0)).chain(deck_features(&state.unseen)) {
        gradient.0[usize::from(row)].add_scaled::<false>(&board_slope, weight);
    }
    errors.iter().map(|error| error * error).sum::<f32>() / 9.0
}

/// No slope passes a unit that was rectified to zero.
fn where_active(units: &Block, slope: impl Fn(usize) -> f32) -> Block {
    Block(std::array::from_fn(|unit| if units.0[unit] > 0.0 { slope(unit) } else { 0.0 }))
}

/// Adds the gradient of the weights from `start` on, and returns the slope at their inputs.
fn through_weights(
    forecaster: &Forecaster,
    start: usize,
    inputs: &Block,
    slope: &Block,
    gradient: &mut Forecaster,
) -> Block {
    let mut input_slope = Block::ZERO;
    for (unit, &input) in inputs.0.iter().enumerate().filter(|&(_, &input)| input > 0.0) {
        gradient.0[start + unit].add_scaled::<false>(slope, input);
        input_slope.0[unit] = forecaster.0[start + unit].dot(slope);
    }
    input_slope
}
