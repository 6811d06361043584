//! Perfect play, by trying every card and every move.

use rustc_hash::FxHashMap;

use super::state::{CELL_LINES, Cell, State};

/// Solves states, and remembers them: many orders of play meet in the same one.
#[derive(Default)]
pub(crate) struct Endgame(FxHashMap<u128, f64>);

impl Endgame {
    /// The points still to come with perfect play.
    pub(crate) fn solve(&mut self, state: &State) -> f64 {
        if state.is_over() {
            return 0.0;
        } else if state.open_spots() == 2 {
            return last_two(state);
        }
        let key = state.key();
        if let Some(&known) = self.0.get(&key) {
            return known;
        }
        let mut expected = 0.0;
        for (card, chance, holding) in state.draws() {
            let placements = holding.legal_cells().map(|cell| holding.play(cell, card));
            let points = placements.map(|placement| f64::from(placement.earned) + self.solve(&placement.after));
            expected += chance * points.fold(0.0, f64::max);
        }
        self.0.insert(key, expected);
        expected
    }
}

/// Solves a state with two open spots in one pass, in whole numbers. Most states are of this kind.
fn last_two(state: &State) -> f64 {
    let counts = state.unseen.map(u16::from);
    let cards: u16 = counts.iter().sum();
    let over_deck = |payouts: &[u16; 10]| (0..10).map(|card| counts[card] * payouts[card]).sum::<u16>();
    let payouts = |cell: Cell| -> [u16; 10] {
        let [row, column] = CELL_LINES[cell].map(|line| state.lines[line].payouts());
        std::array::from_fn(|card| row[card] + column[card])
    };
    let mut cells = state.free_cells();
    let (first, second) = (cells.next().unwrap_or_default(), cells.next());

    // The first card takes one spot, and the second card the other. A discard pays nothing.
    let (one, other) = (payouts(first), second.map_or([0; 10], payouts));
    let (one_total, other_total) = (over_deck(&one), over_deck(&other));
    let mut best: [u16; 10] = std::array::from_fn(|card| {
        let (here, there) = (one[card], other[card]);
        (here * (cards - 1) + other_total)
            .saturating_sub(there)
            .max((there * (cards - 1) + one_total).saturating_sub(here))
    });
    // A line through both cells ends the same whichever card goes where.
    if let Some(shared) = second.and_then(|cell| CELL_LINES[cell].into_iter().find(|l| CELL_LINES[first].contains(l))) {
        for (card, best) in best.iter_mut().enumerate() {
            let last = state.lines[shared].with(card).payouts();
            *best += over_deck(last).saturating_sub(last[card]);
        }
    }
    let points: u32 = (0..10).map(|card| u32::from(counts[card]) * u32::from(best[card])).sum();
    f64::from(points) / f64::from(cards * (cards - 1))
}
