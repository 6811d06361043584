//! How bad a move was. `docs/learning.md` lists the thresholds.

use std::fmt;

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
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
        Self::by(cost, [0.02, 0.25, 0.75, 2.0])
    }

    /// The grade of a table move that cost this many chips.
    pub fn of_chips(cost: f64) -> Self {
        Self::by(cost, [0.1, 1.0, 3.0, 10.0])
    }

    /// Whether the move is the best, or as near as makes no matter.
    pub fn is_good(self) -> bool {
        self <= Self::Good
    }

    fn by(cost: f64, limits: [f64; 4]) -> Self {
        let grades = [Self::Best, Self::Good, Self::Inaccuracy, Self::Mistake];
        grades.into_iter().zip(limits).find(|&(_, limit)| cost < limit).map_or(Self::Blunder, |(grade, _)| grade)
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}
