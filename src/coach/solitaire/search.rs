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
    /// Looks `depth` cards ahead.
    pub(crate) fn points_to_come(&mut self, state: &State, depth: u8) -> f64 {
        if state.is_over() || state.open_spots() <= SOLVED_FROM {
            return self.endgame.solve(state);
        } else if depth == 0 {
            return Network::trained().rate(&[Placement { cell: 0, earned: 0, after: *state }])[0].into();
        }
        let key = (state.key(), depth);
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let expected = state.draws().map(|(card, chance, holding)| chance * self.best(&holding, card, depth - 1)).sum();
        self.known.insert(key, expected);
        expected
    }

    /// The points to come from the best way to play `card`.
    pub(super) fn best(&mut self, holding: &State, card: usize, depth: u8) -> f64 {
        let placements = holding.placements(card);
        let ratings = Network::trained().rate(&placements);
        let top = ratings.iter().copied().fold(f32::MIN, f32::max);
        if depth == 0 {
            return top.into();
        }
        let better_than = |rating: f32| ratings.iter().filter(|&&other| other > rating).count();
        let contends = |rating: f32| rating >= top - CONTENDER_GAP && better_than(rating) < CONTENDERS;
        let contenders = placements.iter().zip(&ratings).filter(|&(_, &rating)| contends(rating));
        contenders
            .map(|(placement, _)| f64::from(placement.earned) + self.points_to_come(&placement.after, depth))
            .fold(0.0, f64::max)
    }
}
