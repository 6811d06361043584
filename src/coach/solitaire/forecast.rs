//! Sharing a board's value out among its nine hands.

use super::forecaster::Forecaster;
use super::search::Search;
use super::state::{State, discards_left, grid_values};
use crate::cards::Unseen;
use crate::solitaire::{Board, Line, Position, Reach};

/// The expected final points of each hand, rows then columns.
pub(crate) type Forecast = [f64; 9];

/// How many cards ahead to look before trusting the forecaster.
const DEPTH: u8 = 1;

/// The forecast for `board` between two cards. It adds up to `value`, the board's expected final score.
pub(crate) fn forecast(board: &Board, unseen: Unseen, value: f64) -> Forecast {
    let state = State::new(&grid_values(board), discards_left(board), unseen);
    let to_come = Forecaster::trained().ahead(&state, DEPTH);
    let bounds = Line::ALL.map(|line| Reach::of(&board.line(line), unseen)).map(|r| [r.least, r.most].map(f64::from));
    let mut hands: Forecast =
        std::array::from_fn(|line| f64::from(to_come[line]).clamp(bounds[line][0], bounds[line][1]));

    // The search knows the sum better. Each hand takes a share of the difference by how far it is from both
    // of its bounds, so one that is nearly settled hardly moves, and one that is settled does not.
    let missing = value - hands.iter().sum::<f64>();
    let leeway: Forecast = std::array::from_fn(|line| {
        let (above_least, below_most) = (hands[line] - bounds[line][0], bounds[line][1] - hands[line]);
        let (ahead, behind) = if missing > 0.0 { (below_most, above_least) } else { (above_least, below_most) };
        ahead * (behind + 0.01)
    });
    let all_leeway: f64 = leeway.iter().sum();
    if all_leeway > 0.0 {
        hands.iter_mut().zip(leeway).for_each(|(hand, leeway)| *hand += missing * leeway / all_leeway);
    }
    hands
}

/// The expected final score if the card in hand could be put aside for nothing. A move's gain or harm
/// is measured from this, and so is the worth of a discard.
pub(crate) fn value_without_card(position: &Position) -> f64 {
    // As in an analysis, a fuller board is searched further in the same time.
    let state = State::holding(position);
    let depth = if state.open_spots() <= 10 { 2 } else { 1 };
    f64::from(position.board().score()) + Search::default().points_to_come(&state, depth)
}
