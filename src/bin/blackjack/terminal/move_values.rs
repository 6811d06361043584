//! A table of solitaire moves, with the final score that each can expect and what it costs.

use blackjack::learning::advice::solitaire::{Advice, move_name};
use blackjack::solitaire::Spot;

/// The column titles above the lines from [`row`].
pub fn heading() -> String {
    format!("  {:<10}{:>8}{:>8}", "Move", "Expect", "Cost")
}

/// The column titles above the lines from [`row_with_hands`].
pub fn heading_with_hands() -> String {
    format!("{}    Rows 1 to 4         Columns 1 to 5", heading())
}

/// The table's line for the move to `spot`: its name, the final score to expect, and the points lost against the best.
pub fn row(advice: &Advice, spot: Spot) -> String {
    format!("  {:<10}{:>8.2}{:>8.2}", move_name(spot), advice.value(spot), advice.cost(spot))
}

/// The table's line for the move to `spot`, followed by the points that each of the nine hands can expect after it.
pub fn row_with_hands(advice: &Advice, spot: Spot) -> String {
    let hands = advice.hand_forecasts(spot).map(|points| format!("{points:>5.1}"));
    format!("{}  {}", row(advice, spot), hands.concat())
}
