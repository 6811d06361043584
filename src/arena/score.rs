//! The result of one game.

/// One player's result in one game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    pub(super) total: i64,
    pub(super) wins: u64,
    pub(super) adjusted: Option<f64>,
}

impl Score {
    /// A score that was made outside the arena, for [`Simulation::player_with_scores`](super::Simulation).
    #[doc(hidden)]
    pub const fn new(total: i64, wins: u64, adjusted: Option<f64>) -> Self {
        Self { total, wins, adjusted }
    }

    /// The points scored in solitaire, or the chips won over all rounds at the table.
    pub const fn total(&self) -> i64 {
        self.total
    }

    /// The number of rounds won at the table. In solitaire this is 1 for a winning score, and otherwise 0.
    pub const fn wins(&self) -> u64 {
        self.wins
    }

    /// The solitaire points minus the luck of the draw, or `None` if the simulation does not adjust for luck.
    pub const fn adjusted(&self) -> Option<f64> {
        self.adjusted
    }

    /// The number by which players are compared: the luck-adjusted points if there are any, and otherwise the total.
    pub(super) fn adjusted_or_total(&self) -> f64 {
        self.adjusted.unwrap_or(self.total as f64)
    }
}
