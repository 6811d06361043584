//! What a hand can still score.

use super::LineScore;
use super::scoring::points;
use crate::cards::{Total, Unseen};

/// The fewest and the most points that a row or column can have at the end of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PointRange {
    pub(crate) min: u8,
    pub(crate) max: u8,
}

impl PointRange {
    /// Finds the fewest and the most points of `line`, by trying every way to fill it with the `unseen` cards.
    pub(crate) fn of(line: &LineScore, unseen: Unseen) -> Self {
        let mut range = Self { min: u8::MAX, max: 0 };
        for_each_final_total(line.hand().running_total(), line.free(), &mut unseen.counts(), 1, &mut |total| {
            let points = points(total, line.line().len());
            range.min = range.min.min(points);
            range.max = range.max.max(points);
        });
        range
    }
}

/// Calls `visit` with each total that results from adding `free_spots` more cards to `total`, stopping early at a bust.
///
/// `cards_left` counts the available cards by value, and is the same again on return. The order of the cards does not
/// matter, so they are added in rising order, from `min_value` up.
fn for_each_final_total(
    total: Total,
    free_spots: usize,
    cards_left: &mut [u16; 10],
    min_value: u8,
    visit: &mut dyn FnMut(Total),
) {
    if free_spots == 0 || total.is_bust() {
        visit(total);
        return;
    }
    for value in min_value..=10 {
        let index = usize::from(value) - 1;
        if cards_left[index] > 0 {
            cards_left[index] -= 1;
            for_each_final_total(total.with(value), free_spots - 1, cards_left, value, visit);
            cards_left[index] += 1;
        }
    }
}
