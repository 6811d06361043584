//! Dividing a board's expected final score among its nine hands, so that advice can say which hand a move helps or
//! harms.
//!
//! The forecast network gives a first estimate for each hand. The search knows the sum of the hands better than that
//! network does, so the estimates are then adjusted to add up to the search's value.
//!
//! A forecast treats mirror-image hands alike, although `fast` always starts with the first of them. That is its largest
//! error early in a game.

use super::LINES;
use super::forecast_network::ForecastNetwork;
use super::state::{BoardState, discards_left, grid_values};
use crate::cards::Unseen;
use crate::solitaire::{Board, Line, PointRange};

/// The expected final points of each hand, rows first.
pub(crate) type ExpectedHandPoints = [f64; LINES];

/// How many cards ahead a forecast looks before it trusts the forecast network.
const FORECAST_DEPTH: u8 = 1;

/// A little extra room, which lets a hand that is exactly on one of its bounds still move away from that bound.
const EXTRA_ROOM: f64 = 0.01;

/// The expected final points of each hand of `board`, before the next card is drawn. They add up to `value`, which is
/// the board's expected final score.
pub(crate) fn forecast_hands(board: &Board, unseen: Unseen, value: f64) -> ExpectedHandPoints {
    let state = BoardState::new(&grid_values(board), discards_left(board), unseen);
    let estimates = ForecastNetwork::trained().line_points(&state, FORECAST_DEPTH);
    let bounds = Line::ALL.map(|line| PointRange::of(&board.line(line), unseen));
    let mut hands =
        std::array::from_fn(|line| f64::from(estimates[line]).clamp(bounds[line].min.into(), bounds[line].max.into()));
    adjust_to_sum(&mut hands, &bounds, value);
    hands
}

/// Raises or lowers the points of `hands` so that they add up to `wanted_sum`.
///
/// A hand's share of the change grows with its distance from both of its `bounds`. A hand whose result is nearly
/// certain therefore hardly changes, and one whose result is certain does not change at all.
fn adjust_to_sum(hands: &mut ExpectedHandPoints, bounds: &[PointRange; LINES], wanted_sum: f64) {
    let missing = wanted_sum - hands.iter().sum::<f64>();
    let weights: [f64; LINES] = std::array::from_fn(|line| {
        let room_below = hands[line] - f64::from(bounds[line].min);
        let room_above = f64::from(bounds[line].max) - hands[line];
        if missing > 0.0 { room_above * (room_below + EXTRA_ROOM) } else { room_below * (room_above + EXTRA_ROOM) }
    });
    let total_weight: f64 = weights.iter().sum();
    if total_weight > 0.0 {
        for (hand, weight) in hands.iter_mut().zip(weights) {
            *hand += missing * weight / total_weight;
        }
    }
}
