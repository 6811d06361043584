//! A strategy small enough to learn by heart. The lessons print its summary from the numbers in this file.
//!
//! The strategy gives each hand a "worth", and puts the card where the worths of the row and the column rise most.

use super::scoring::points;
use super::{Line, Position, Spot, Strategy};
use crate::cards::{Dice, Total};

/// The worths of ordinary hands that have 1 to 5 free spots, one list for each. A pair `(total, worth)` applies from
/// that total up to the next pair's total. Every ace counts as 1.
pub(crate) const WORTHS: [&[(u8, i8)]; 5] = [
    &[(2, 6), (11, 11), (12, 9), (16, 8), (18, 7), (20, 4)],
    &[(0, 9), (2, 6), (4, 9), (10, 8), (12, 7), (13, 6), (16, 5), (17, 4), (18, 3)],
    &[(0, 9), (6, 8), (7, 7), (10, 6), (12, 5), (14, 4)],
    &[(0, 10), (2, 8), (4, 6)],
    &[(0, 8)],
];
/// The worth of an outer column, which has two spots, when its only card is an ace.
pub(crate) const OUTER_ACE_WORTH: i8 = 14;
/// The worth of an outer column when its only card is ten-valued.
pub(crate) const OUTER_TEN_WORTH: i8 = 11;
/// The worth of an outer column when its only card is 2 to 9.
pub(crate) const OUTER_OTHER_WORTH: i8 = 3;
/// The worth of a hand, other than an outer column, with an ace that could still count as 11 at the end.
pub(crate) const SOFT_WORTH: i8 = 10;
/// The worth of an unfinished hand that would be bust even with aces in its free spots.
pub(crate) const LOST_WORTH: i8 = 1;
/// A card is discarded if its best spot loses more worth than this. The price of the last discard is 1 higher.
pub(crate) const DISCARD_PRICE: i8 = 3;

/// The facts about a row or column from which the by-heart strategy finds its worth.
#[derive(Clone, Copy)]
pub(crate) struct HandShape {
    /// How many spots the row or column has, free or not.
    pub(crate) length: usize,
    /// How many of the spots are free.
    pub(crate) free_spots: usize,
    pub(crate) total: Total,
}

impl HandShape {
    /// The shape of `line` before and after the position's card is put in it.
    pub(crate) fn before_and_after(position: &Position, line: Line) -> [Self; 2] {
        let score = position.board().line(line);
        let before = Self { length: line.len(), free_spots: score.free(), total: score.hand().running_total() };
        let total = before.total.with(position.card().value());
        let after = Self { free_spots: before.free_spots.saturating_sub(1), total, ..before };
        [before, after]
    }

    /// How good this hand is to the by-heart strategy. The unit is about half a point, so that a person adds only small
    /// whole numbers.
    pub(crate) fn worth(self) -> i8 {
        if self.free_spots == 0 {
            return 2 * points(self.total, self.length).cast_signed();
        }
        let lowest_final_total = usize::from(self.total.hard) + self.free_spots;
        let is_outer_column_with_one_card = self.length == 2 && self.free_spots == 1;
        if lowest_final_total > 21 {
            LOST_WORTH
        } else if is_outer_column_with_one_card {
            match self.total.hard {
                1 => OUTER_ACE_WORTH,
                10 => OUTER_TEN_WORTH,
                _ => OUTER_OTHER_WORTH,
            }
        } else if self.total.has_ace && lowest_final_total <= 11 {
            SOFT_WORTH
        } else {
            let entry = WORTHS[self.free_spots - 1].iter().rfind(|&&(from_total, _)| from_total <= self.total.hard);
            entry.map_or(0, |&(_, worth)| worth)
        }
    }
}

/// How much `worth` the row and the column through `spot` gain together if the position's card goes there. Returns
/// `None` for a discard spot.
pub(crate) fn gain(position: &Position, spot: Spot, worth: impl Fn(HandShape) -> i8) -> Option<i8> {
    let worths = spot.lines()?.map(|line| HandShape::before_and_after(position, line).map(&worth));
    Some(worths.iter().map(|[before, after]| after - before).sum())
}

/// The free grid spot where the position's card gains most `worth`, and that gain. A tie goes to the higher spot.
pub(crate) fn best_spot(position: &Position, worth: impl Fn(HandShape) -> i8) -> (Spot, i8) {
    let gains = position.moves().filter_map(|spot| Some((spot, gain(position, spot, &worth)?)));
    gains.max_by_key(|&(_, gain)| gain).expect("a position has a free grid spot")
}

/// The first free discard spot and the price in worth of using it, or `None` if no discard is left.
pub(crate) fn next_discard_and_price(position: &Position) -> Option<(Spot, i8)> {
    let mut free = position.board().free_discards();
    let spot = free.next()?;
    let is_last = free.next().is_none();
    Some((spot, DISCARD_PRICE + i8::from(is_last)))
}

/// The by-heart strategy's move when hands are valued by `worth`: the best grid spot, or a discard if that costs less.
pub(crate) fn choice(position: &Position, worth: impl Fn(HandShape) -> i8) -> Spot {
    let (grid_spot, gain) = best_spot(position, worth);
    match next_discard_and_price(position) {
        Some((discard_spot, price)) if -gain > price => discard_spot,
        _ => grid_spot,
    }
}

/// The solitaire strategy that plays exactly what the lessons teach.
pub(crate) struct ByHeart;

impl Strategy for ByHeart {
    fn choose(&mut self, position: &Position, _: &mut Dice) -> Spot {
        choice(position, HandShape::worth)
    }
}
