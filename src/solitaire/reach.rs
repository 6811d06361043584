//! What a hand can still score.

use super::LineScore;
use super::scoring::points;
use crate::cards::{Total, Unseen};

/// The fewest and the most points that a hand can end on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Reach {
    pub(crate) least: u8,
    pub(crate) most: u8,
}

impl Reach {
    /// Over every way to fill `line` from `unseen`.
    pub(crate) fn of(line: &LineScore, unseen: Unseen) -> Self {
        let mut reach = Self { least: u8::MAX, most: 0 };
        let note = &mut |total| {
            let points = points(total, line.line().len());
            reach = Self { least: reach.least.min(points), most: reach.most.max(points) };
        };
        each_ending(line.hand().sum(), line.free(), &mut unseen.counts(), 1, note);
        reach
    }
}

/// Order does not matter, so cards are added from the `lowest` value up.
fn each_ending(total: Total, free: usize, left: &mut [u16; 10], lowest: u8, note: &mut dyn FnMut(Total)) {
    if free == 0 || total.is_bust() {
        return note(total);
    }
    for value in lowest..=10 {
        let index = usize::from(value) - 1;
        if left[index] > 0 {
            left[index] -= 1;
            each_ending(total.with(value), free - 1, left, value, note);
            left[index] += 1;
        }
    }
}
