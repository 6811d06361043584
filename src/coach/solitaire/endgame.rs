//! Perfect play on a nearly full board.
//!
//! The solver tries every card that can be drawn and every move with that card, to the end of the game. The work grows
//! very quickly with the number of open spots, so it is used only for the last few cards.

use rustc_hash::FxHashMap;

use super::CARD_VALUES;
use super::state::{BoardState, CELL_LINES, Cell, DISCARD, NextCard, Placement};

/// A whole number for each card value, aces first.
type PerCard = [u16; CARD_VALUES];

/// Solves states exactly. It remembers its results, because many orders of play lead to the same state.
#[derive(Default)]
pub(super) struct EndgameSolver {
    /// The results of [`Self::solve`], by the state's key.
    cache: FxHashMap<u128, f64>,
}

impl EndgameSolver {
    /// The expected points still to come from `state` with perfect play.
    pub(super) fn solve(&mut self, state: &BoardState) -> f64 {
        if state.is_over() {
            return 0.0;
        }
        if state.open_spots() == 2 {
            return solve_two_open_spots(state);
        }
        let key = state.key();
        if let Some(&cached) = self.cache.get(&key) {
            return cached;
        }
        let mut expected = 0.0;
        for NextCard { card, chance, holding } in state.next_cards() {
            let mut best: f64 = 0.0;
            for cell in holding.free_cells() {
                best = best.max(self.move_value(&holding.play(cell, card)));
            }
            if holding.discards_left > 0 {
                best = best.max(self.move_value(&holding.play(DISCARD, card)));
            }
            expected += chance * best;
        }
        self.cache.insert(key, expected);
        expected
    }

    /// The points that a move earns at once, plus the expected points still to come after it with perfect play.
    #[inline(always)]
    fn move_value(&mut self, placement: &Placement) -> f64 {
        f64::from(placement.earned) + self.solve(&placement.after)
    }
}

/// The expected points still to come with perfect play, from a state with exactly two open spots.
///
/// Most states that the solver meets are of this kind, so they are solved in one pass and in whole numbers.
fn solve_two_open_spots(state: &BoardState) -> f64 {
    let counts = state.unseen.map(u16::from);
    let deck_size: u16 = counts.iter().sum();
    let sum_over_deck = |points: &PerCard| (0..CARD_VALUES).map(|card| counts[card] * points[card]).sum::<u16>();
    let points_on = |cell: Cell| -> PerCard {
        let [row, column] = CELL_LINES[cell].map(|line| state.lines[line].points_by_card());
        std::array::from_fn(|card| row[card] + column[card])
    };

    // Call the open spots A and B. If only one cell is free, B is a discard, which earns nothing.
    let mut free_cells = state.free_cells();
    let cell_a = free_cells.next().unwrap_or_default();
    let cell_b = free_cells.next();
    let points_a = points_on(cell_a);
    let points_b = cell_b.map_or([0; CARD_VALUES], points_on);
    let deck_sum_a = sum_over_deck(&points_a);
    let deck_sum_b = sum_over_deck(&points_b);

    // The first card goes on the better spot, and the second card on the other one. For each first card, `best` holds
    // the points of both cards, summed over all `deck_size - 1` second cards. The subtraction leaves the first card out
    // of those.
    let mut best: PerCard = std::array::from_fn(|card| {
        let first_on_a = (points_a[card] * (deck_size - 1) + deck_sum_b).saturating_sub(points_b[card]);
        let first_on_b = (points_b[card] * (deck_size - 1) + deck_sum_a).saturating_sub(points_a[card]);
        first_on_a.max(first_on_b)
    });

    // A line through both cells has not been counted yet. It scores the same whichever card goes where.
    let is_through_a = |line: &usize| CELL_LINES[cell_a].contains(line);
    if let Some(shared_line) = cell_b.and_then(|cell| CELL_LINES[cell].into_iter().find(is_through_a)) {
        for (card, best) in best.iter_mut().enumerate() {
            let second_card_points = state.lines[shared_line].with(card).points_by_card();
            *best += sum_over_deck(second_card_points).saturating_sub(second_card_points[card]);
        }
    }
    let sum_over_pairs: u32 = (0..CARD_VALUES).map(|card| u32::from(counts[card]) * u32::from(best[card])).sum();
    f64::from(sum_over_pairs) / f64::from(deck_size * (deck_size - 1))
}
