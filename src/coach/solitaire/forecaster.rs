//! The second network: the points that each unfinished line will end on. `docs/coaches.md` describes it.

use std::sync::LazyLock;

use super::features::{self, Features, deck_features};
use super::network::{Block, LANES, Network};
use super::packing::unpack;
use super::state::{Placements, State};
use crate::coach::assets::Asset;

/// Where the second layer's weights start, in blocks: those for a line's own units, and those for all lines' sum.
pub(crate) const FROM_OWN: usize = features::ROWS;
pub(crate) const FROM_ALL: usize = FROM_OWN + LANES;
pub(crate) const BIASES: usize = FROM_ALL + LANES;
pub(crate) const OUTPUT: usize = BIASES + 1;

/// Moves whose values are this close are equally likely to be played, so that mirror-image lines get equal forecasts.
const TIE: f32 = 1e-3;

/// Points for each line, rows then columns. A finished line has none to come.
pub(crate) type LinePoints = [f32; 9];

#[derive(Clone)]
pub(crate) struct Forecaster(pub(crate) Box<[Block; OUTPUT + 1]>);

/// Each layer's rectified units, which training needs as well as the result. A finished line's are zero.
#[cfg_attr(not(any(test, feature = "lab")), expect(dead_code, reason = "play needs only the points"))]
pub(crate) struct Layers {
    pub(crate) first: [Block; 9],
    pub(crate) first_sum: Block,
    pub(crate) second: [Block; 9],
    pub(crate) points: LinePoints,
}

impl Forecaster {
    /// The forecaster that ships in the program.
    pub(crate) fn trained() -> &'static Self {
        static TRAINED: LazyLock<Forecaster> = LazyLock::new(|| Forecaster(unpack(Asset::FORECAST_WEIGHTS.body())));
        &TRAINED
    }

    /// The points still to come, averaged over the next `depth` cards as the value network would play them.
    pub(crate) fn ahead(&self, state: &State, depth: u8) -> LinePoints {
        if depth == 0 || state.is_over() {
            return self.layers(state).points;
        }
        let mut points = LinePoints::default();
        for (card, chance, holding) in state.draws() {
            let best = best_placements(&holding, card);
            let weight = chance as f32 / best.len() as f32;
            for placement in best {
                let later = self.ahead(&placement.after, depth - 1);
                for (line, sum) in points.iter_mut().enumerate() {
                    let is_finished = placement.after.lines[line].is_finished();
                    *sum += weight * if is_finished { state.lines[line].payouts()[card].into() } else { later[line] };
                }
            }
        }
        points
    }

    pub(crate) fn layers(&self, state: &State) -> Layers {
        let features = Features::of(state);
        let unfinished = || (0..9).filter(|&line| !state.lines[line].is_finished());
        let mut board = self.embeddings(Block::ZERO, features.board.as_slice());
        for (row, richness) in deck_features(&state.unseen) {
            board.add_scaled::<false>(&self.0[usize::from(row)], richness);
        }
        let (mut first, mut first_sum) = ([Block::ZERO; 9], Block::ZERO);
        for line in unfinished() {
            first[line] = self.embeddings(board, features.lines[line].as_slice()).rectified();
            first_sum.add(&first[line]);
        }
        let from_all = self.weighted(self.0[BIASES], FROM_ALL, &first_sum);
        let (mut second, mut points) = ([Block::ZERO; 9], LinePoints::default());
        for line in unfinished() {
            second[line] = self.weighted(from_all, FROM_OWN, &first[line]).rectified();
            points[line] = second[line].dot(&self.0[OUTPUT]);
        }
        Layers { first, first_sum, second, points }
    }

    fn embeddings(&self, mut sum: Block, rows: &[u16]) -> Block {
        rows.iter().for_each(|&row| sum.add(&self.0[usize::from(row)]));
        sum
    }

    /// Adds each input times its block of weights, from `start` on.
    fn weighted(&self, mut sum: Block, start: usize, inputs: &Block) -> Block {
        for (weights, &input) in self.0[start..].iter().zip(&inputs.0).filter(|&(_, &input)| input != 0.0) {
            sum.add_scaled::<false>(weights, input);
        }
        sum
    }
}

/// The ways to play `card` that the value network likes best, mirror images and all.
fn best_placements(holding: &State, card: usize) -> Placements {
    let placements: Placements = holding.legal_cells().map(|cell| holding.play(cell, card)).collect();
    let ratings = Network::trained().rate(&placements);
    let top = ratings.iter().copied().fold(f32::MIN, f32::max);
    let tied = placements.into_iter().zip(ratings).filter(|&(_, rating)| rating >= top - TIE);
    tied.map(|(placement, _)| placement).collect()
}
