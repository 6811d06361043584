//! Looking a few cards ahead, to improve on the value network's estimate.
//!
//! This is an expectimax search: it averages over every card that can be drawn, and takes the best move for each card.
//! To save time it follows only the moves that the network rates highly. Where it stops, it trusts the network.

use rustc_hash::FxHashMap;

use super::CardIndex;
use super::endgame::EndgameSolver;
use super::state::{BoardState, NextCard, Placement};
use super::value_network::{ValueNetwork, highest_value};

/// A state with this many open spots or fewer is solved exactly, which costs about as much as searching it.
const MAX_OPEN_SPOTS_TO_SOLVE: u32 = 3;
/// A move is searched only if the network rates it within this many points of the best move.
const MAX_GAP_TO_BEST: f32 = 0.25;
/// A move is searched only if the network rates it among this many best moves.
const MAX_MOVES_TO_SEARCH: usize = 3;

/// An expectimax search that remembers the values which it has already computed.
#[derive(Default)]
pub(super) struct Search {
    pub(super) endgame: EndgameSolver,
    /// The results of [`Self::points_to_come`], by the state's key and the depth.
    cache: FxHashMap<(u128, u8), f64>,
}

impl Search {
    /// Estimates the points still to come from `state`, before the next card is drawn, by looking `depth` cards ahead.
    pub(super) fn points_to_come(&mut self, state: &BoardState, depth: u8) -> f64 {
        if state.is_over() || state.open_spots() <= MAX_OPEN_SPOTS_TO_SOLVE {
            return self.endgame.solve(state);
        }
        if depth == 0 {
            // The network rates moves, so it is given a move that earns nothing and leads to this state.
            let no_move = Placement { cell: 0, earned: 0, after: *state };
            return ValueNetwork::trained().rate(&[no_move])[0].into();
        }
        let key = (state.key(), depth);
        if let Some(&cached) = self.cache.get(&key) {
            return cached;
        }
        let mut expected = 0.0;
        for NextCard { card, chance, holding } in state.next_cards() {
            expected += chance * self.best_move_value(&holding, card, depth - 1);
        }
        self.cache.insert(key, expected);
        expected
    }

    /// The value of the best way to play `card`: the points that it earns, plus those still to come. The search looks
    /// `depth` more cards ahead. In the state `holding`, the card is already out of the deck.
    pub(super) fn best_move_value(&mut self, holding: &BoardState, card: CardIndex, depth: u8) -> f64 {
        let placements = holding.distinct_placements(card);
        let ratings = ValueNetwork::trained().rate(&placements);
        let top_rating = highest_value(&ratings);
        if depth == 0 {
            return top_rating.into();
        }
        let count_better = |rating: f32| ratings.iter().filter(|&&other| other > rating).count();
        let mut best: f64 = 0.0;
        for (placement, &rating) in placements.iter().zip(&ratings) {
            if rating >= top_rating - MAX_GAP_TO_BEST && count_better(rating) < MAX_MOVES_TO_SEARCH {
                best = best.max(f64::from(placement.earned) + self.points_to_come(&placement.after, depth));
            }
        }
        best
    }
}
