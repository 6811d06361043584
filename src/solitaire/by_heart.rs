//! A strategy small enough to learn by heart. The lessons print it from these very numbers.

use super::scoring::points;
use super::{Line, Position, Spot, Strategy};
use crate::cards::{Dice, Total};

/// From each total up, with every ace as 1, the worth of a hand that has 1 to 5 spots left.
pub(crate) const WORTHS: [&[(u8, i8)]; 5] = [
    &[(2, 6), (11, 11), (12, 9), (16, 8), (18, 7), (20, 4)],
    &[(0, 9), (2, 6), (4, 9), (10, 8), (12, 7), (13, 6), (16, 5), (17, 4), (18, 3)],
    &[(0, 9), (6, 8), (7, 7), (10, 6), (12, 5), (14, 4)],
    &[(0, 10), (2, 8), (4, 6)],
    &[(0, 8)],
];
/// An outer column that holds one card.
pub(crate) const OUTER_ACE: i8 = 14;
pub(crate) const OUTER_TEN: i8 = 11;
pub(crate) const OUTER_OTHER: i8 = 3;
/// Any other hand with an ace that could still end as 11.
pub(crate) const SOFT: i8 = 10;
/// An unfinished hand that would be bust even with aces in its free spots.
pub(crate) const LOST: i8 = 1;
/// A card is discarded if its best spot loses more than this, or for the last discard one more.
pub(crate) const DISCARD_PRICE: i8 = 3;

/// All that the strategy asks about a hand.
#[derive(Clone, Copy)]
pub(crate) struct HandShape {
    pub(crate) length: usize,
    pub(crate) left: usize,
    pub(crate) total: Total,
}

impl HandShape {
    /// `line` as it is, and with the position's card in it.
    pub(crate) fn before_and_after(position: &Position, line: Line) -> [Self; 2] {
        let score = position.board().line(line);
        let before = Self { length: line.len(), left: score.free(), total: score.hand().sum() };
        [
            before,
            Self { left: before.left.saturating_sub(1), total: before.total.with(position.card().value()), ..before },
        ]
    }

    /// Worths are about half points, so that every sum is of small whole numbers.
    pub(crate) fn worth(self) -> i8 {
        match (self.length, self.left, self.total.hard) {
            (_, 0, _) => 2 * points(self.total, self.length).cast_signed(),
            (_, left, total) if usize::from(total) + left > 21 => LOST,
            (2, 1, 1) => OUTER_ACE,
            (2, 1, 10) => OUTER_TEN,
            (2, 1, _) => OUTER_OTHER,
            (_, left, total) if self.total.ace && usize::from(total) + left <= 11 => SOFT,
            (_, left, total) => WORTHS[left - 1].iter().rfind(|band| band.0 <= total).map_or(0, |band| band.1),
        }
    }
}

/// What the row and the column through `spot` gain in `worth`; `None` for a discard.
pub(crate) fn gain(position: &Position, spot: Spot, worth: impl Fn(HandShape) -> i8) -> Option<i8> {
    let worths = spot.lines()?.map(|line| HandShape::before_and_after(position, line).map(&worth));
    Some(worths.iter().map(|[before, after]| after - before).sum())
}

/// The grid spot that gains most, and its gain. A tie goes to the higher number.
pub(crate) fn best_spot(position: &Position, worth: impl Fn(HandShape) -> i8) -> (Spot, i8) {
    let gains = position.moves().filter_map(|spot| Some((spot, gain(position, spot, &worth)?)));
    gains.max_by_key(|&(_, gain)| gain).expect("a position has a free grid spot")
}

/// The next discard and its price, if one is left.
pub(crate) fn discard(position: &Position) -> Option<(Spot, i8)> {
    let mut free = position.board().free_discards();
    Some((free.next()?, DISCARD_PRICE + i8::from(free.next().is_none())))
}

/// The move that the strategy gives, with `worth` for its table.
pub(crate) fn choice(position: &Position, worth: impl Fn(HandShape) -> i8) -> Spot {
    let (spot, gain) = best_spot(position, worth);
    discard(position).filter(|&(_, price)| -gain > price).map_or(spot, |(discard, _)| discard)
}

/// Plays exactly what the lessons teach.
pub(crate) struct ByHeart;

impl Strategy for ByHeart {
    fn choose(&mut self, position: &Position, _: &mut Dice) -> Spot {
        choice(position, HandShape::worth)
    }
}
