//! Looking some cards ahead: every card that can come, but only the moves that the network likes.

use rustc_hash::FxHashMap;

use super::endgame::Endgame;
use super::network::Network;
use super::state::{Placement, State};

/// With this few open spots, solving a state costs about as much as searching it.
const SOLVED_FROM: u32 = 3;
/// A move is searched if the network puts it within this many points of the best...
const CONTENDER_GAP: f32 = 0.25;
/// ...and among this many.
const CONTENDERS: usize = 3;

#[derive(Default)]
pub(crate) struct Search {
    pub(super) endgame: Endgame,
    known: FxHashMap<(u128, u8), f64>,
}

impl Search {
    /// The points still to come, looking `depth` cards ahead.
    pub(crate) fn value(&mut self, state: &State, depth: u8) -> f64 {
        if state.is_over() || state.open_spots() <= SOLVED_FROM {
            return self.endgame.solve(state);
        } else if depth == 0 {
            return Network::trained().rate(&[Placement { cell: 0, earned: 0, after: *state }])[0].into();
        }
        let key = (state.key(), depth);
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let expected =
            state.draws().map(|(value, chance, holding)| chance * self.best(&holding, value, depth - 1)).sum();
        self.known.insert(key, expected);
        expected
    }

    /// What the best way to play a card of `value` is worth.
    pub(super) fn best(&mut self, holding: &State, value: usize, depth: u8) -> f64 {
        let placements = holding.placements(value);
        let values = Network::trained().rate(&placements);
        let top = values.iter().copied().fold(f32::MIN, f32::max);
        if depth == 0 {
            return top.into();
        }
        let better_than = |value: f32| values.iter().filter(|&&other| other > value).count();
        let contenders =
            placements.iter().zip(&values).filter(|&(_, &v)| v >= top - CONTENDER_GAP && better_than(v) < CONTENDERS);
        contenders
            .map(|(placement, _)| f64::from(placement.earned) + self.value(&placement.after, depth))
            .fold(0.0, f64::max)
    }
}
