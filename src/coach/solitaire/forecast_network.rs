//! The forecast network, which estimates the points that each unfinished line will end on.
//!
//! 1. The first layer gives each unfinished line 64 units: the rectified sum of the embeddings of its features.
//! 2. The second layer gives each line 64 more. Its inputs are the line's own first-layer units, and the sum of those
//!    units over all the lines.
//! 3. A line's points are a weighted sum of its second-layer units.

use std::sync::LazyLock;

use super::block::{Block, LANES};
use super::features::{DeckFeature, FEATURE_COUNT, Features, deck_features};
use super::packing::unpack;
use super::state::{BoardState, NextCard, Placements};
use super::value_network::{ValueNetwork, highest_value};
use super::{CardIndex, LINES};
use crate::coach::assets::DataFile;

/// The index of the first block of the second layer's weights for a line's own units. Each input has one block.
pub(crate) const OWN_WEIGHTS_START: usize = FEATURE_COUNT;
/// The index of the first block of the second layer's weights for the sum over all lines. Each input has one block.
pub(crate) const SUM_WEIGHTS_START: usize = OWN_WEIGHTS_START + LANES;
/// The index of the block that holds the second layer's biases.
pub(crate) const BIAS_BLOCK: usize = SUM_WEIGHTS_START + LANES;
/// The index of the last block, which holds the output's weights.
pub(crate) const OUTPUT_BLOCK: usize = BIAS_BLOCK + 1;

/// Moves whose values are this close count as equally likely, so that mirror-image lines get equal forecasts.
const MAX_GAP_IN_A_TIE: f32 = 1e-3;

/// The points still to come from each line, rows first. A finished line has 0.
pub(crate) type LinePoints = [f32; LINES];

/// The network that estimates each line's points. The trainer also uses this type to hold a gradient.
#[derive(Clone)]
pub(crate) struct ForecastNetwork {
    /// All the weights: one embedding for each feature, indexed by the feature's number, and then the later layers.
    pub(crate) weights: Box<[Block; OUTPUT_BLOCK + 1]>,
}

/// The forecast network's result, and the rectified units of each layer, which training needs too.
#[cfg_attr(not(any(test, feature = "lab")), expect(dead_code, reason = "play needs only the points"))]
pub(crate) struct Activations {
    /// The first layer's units, indexed by line. A finished line's are zero.
    pub(crate) first: [Block; LINES],
    /// The first layer's units, summed over the lines.
    pub(crate) first_sum: Block,
    /// The second layer's units, indexed by line. A finished line's are zero.
    pub(crate) second: [Block; LINES],
    pub(crate) points: LinePoints,
}

impl ForecastNetwork {
    /// The network with the weights of `assets/forecast.weights`, which are unpacked on first use.
    pub(super) fn trained() -> &'static Self {
        static TRAINED: LazyLock<ForecastNetwork> =
            LazyLock::new(|| ForecastNetwork { weights: unpack(DataFile::FORECAST_WEIGHTS.body()) });
        &TRAINED
    }

    /// Estimates the points still to come from each line. The estimate is averaged over the next `depth` cards, each
    /// played as the value network would play it.
    pub(crate) fn line_points(&self, state: &BoardState, depth: u8) -> LinePoints {
        if depth == 0 || state.is_over() {
            return self.forward_pass(state).points;
        }
        let mut expected = LinePoints::default();
        for NextCard { card, chance, holding } in state.next_cards() {
            let best = best_placements(&holding, card);
            let placement_chance = chance as f32 / best.len() as f32;
            for placement in best {
                let later_points = self.line_points(&placement.after, depth - 1);
                for (line, sum) in expected.iter_mut().enumerate() {
                    let points = if placement.after.lines[line].is_finished() {
                        state.lines[line].points_by_card()[card].into()
                    } else {
                        later_points[line]
                    };
                    *sum += placement_chance * points;
                }
            }
        }
        expected
    }

    /// Runs the network on `state`, and returns each line's points together with the units of every layer.
    pub(crate) fn forward_pass(&self, state: &BoardState) -> Activations {
        let features = Features::of(state);
        let unfinished_lines = || (0..LINES).filter(|&line| !state.lines[line].is_finished());

        let mut shared = self.add_embeddings(Block::ZERO, features.board.as_slice());
        for DeckFeature { feature, surplus } in deck_features(&state.unseen) {
            shared.add_scaled::<false>(&self.weights[usize::from(feature)], surplus);
        }
        let mut first = [Block::ZERO; LINES];
        let mut first_sum = Block::ZERO;
        for line in unfinished_lines() {
            first[line] = self.add_embeddings(shared, features.lines[line].as_slice()).rectified();
            first_sum.add(&first[line]);
        }

        let from_all_lines = self.add_weighted_inputs(self.weights[BIAS_BLOCK], SUM_WEIGHTS_START, &first_sum);
        let mut second = [Block::ZERO; LINES];
        let mut points = LinePoints::default();
        for line in unfinished_lines() {
            second[line] = self.add_weighted_inputs(from_all_lines, OWN_WEIGHTS_START, &first[line]).rectified();
            points[line] = second[line].dot(&self.weights[OUTPUT_BLOCK]);
        }
        Activations { first, first_sum, second, points }
    }

    /// Returns `sum` plus the embedding of each of these `features`.
    fn add_embeddings(&self, mut sum: Block, features: &[u16]) -> Block {
        for &feature in features {
            sum.add(&self.weights[usize::from(feature)]);
        }
        sum
    }

    /// Returns `sum` plus each input times its block of weights. The block for input `n` has index `weights_start + n`.
    fn add_weighted_inputs(&self, mut sum: Block, weights_start: usize, inputs: &Block) -> Block {
        for (weights, &input) in self.weights[weights_start..].iter().zip(&inputs.0) {
            if input != 0.0 {
                sum.add_scaled::<false>(weights, input);
            }
        }
        sum
    }
}

/// The way to play `card` that the value network rates highest, and every way that ties with it, such as a mirror
/// image.
fn best_placements(holding: &BoardState, card: CardIndex) -> Placements {
    let placements: Placements = holding.legal_cells().map(|cell| holding.play(cell, card)).collect();
    let ratings = ValueNetwork::trained().rate(&placements);
    let top_rating = highest_value(&ratings);
    let tied = placements.into_iter().zip(ratings).filter(|&(_, rating)| rating >= top_rating - MAX_GAP_IN_A_TIE);
    tied.map(|(placement, _)| placement).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cards::Dice;
    use crate::coach::solitaire::packing::pack;
    use crate::coach::solitaire::value_network::embedding_index;

    #[test]
    fn both_weight_files_are_complete_and_have_an_embedding_for_every_feature_met_in_play() {
        let value_weights = &*ValueNetwork::trained().weights;
        let forecast_weights = &*ForecastNetwork::trained().weights;
        assert_eq!(pack(value_weights).len(), DataFile::VALUE_WEIGHTS.body().len());
        assert_eq!(pack(forecast_weights).len(), DataFile::FORECAST_WEIGHTS.body().len());

        let mut dice = Dice::from_seed(2);
        for _ in 0..2000 {
            let placements = BoardState::random_game(&mut dice).into_iter().flatten();
            for state in placements.map(|placement| placement.after).filter(|state| !state.is_over()) {
                let Features { board, lines } = Features::of(&state);
                for &feature in lines.iter().chain([&board]).flat_map(|list| list.as_slice()) {
                    assert_ne!(value_weights[embedding_index(0, feature)], Block::ZERO, "{state:?}");
                    assert_ne!(forecast_weights[usize::from(feature)], Block::ZERO, "{state:?}");
                }
            }
        }
    }
}
