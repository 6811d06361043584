//! How good or bad a move was. `docs/learning.md` lists the limits of the grades.

use serde::Serialize;

/// The cost in points at which each grade of a solitaire move ends, from `Best` to `Mistake`.
const POINT_LIMITS: [f64; 4] = [0.02, 0.25, 0.75, 2.0];
/// The cost in chips at which each grade of a table move ends, from `Best` to `Mistake`.
const CHIP_LIMITS: [f64; 4] = [0.1, 1.0, 3.0, 10.0];

/// How a move compares with the coach's best move. In comparisons, a worse grade is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Grade {
    Best,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Grade {
    /// The grade of a solitaire move that cost this many points.
    pub fn of_points(cost: f64) -> Self {
        Self::of_cost(cost, POINT_LIMITS)
    }

    /// The grade of a table move that cost this many chips.
    pub fn of_chips(cost: f64) -> Self {
        Self::of_cost(cost, CHIP_LIMITS)
    }

    /// Whether the grade is `Best` or `Good`, so that the move counts as a right answer.
    pub fn is_good(self) -> bool {
        self <= Self::Good
    }

    /// The first grade whose limit is above `cost`. A cost that reaches the last limit is a blunder.
    fn of_cost(cost: f64, limits: [f64; 4]) -> Self {
        for (grade, limit) in [Self::Best, Self::Good, Self::Inaccuracy, Self::Mistake].into_iter().zip(limits) {
            if cost < limit {
                return grade;
            }
        }
        Self::Blunder
    }
}
