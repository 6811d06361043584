//! What a feedback page draws for a fault.

use serde::{Deserialize, Serialize};

use crate::cards::Card;
use crate::notation::printed_board::Grid;

/// The example of a fault, as data that can be drawn.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Picture {
    /// A full grid, and the wrong score that the program gave it.
    Score { grid: Grid, printed: f64 },
    /// The grid that the program showed, and the right one.
    Boards { shown: Grid, right: Grid },
    /// A hand, and the wrong total that the program gave it.
    Hand { cards: Vec<Card>, printed: i64 },
    /// The turns of the three seats and the dealer.
    Round { number: usize, turns: Vec<TurnPicture> },
}

/// One turn of a round.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TurnPicture {
    pub name: String,
    /// The seat's net wins before the round, and its bet. The dealer has neither.
    pub net_wins_and_bet: Option<(i64, i64)>,
    /// The cards, if the program showed them.
    pub cards: Vec<Card>,
    pub totals: Vec<i64>,
    /// If the fault is in this turn: what the program did, and what is right.
    pub mistake: Option<(String, String)>,
}
