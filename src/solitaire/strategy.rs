//! Solitaire players that need no coach.

use arrayvec::ArrayVec;

use super::scoring::points;
use super::{GRID_SPOTS, LineScore, Position, Spot};
use crate::cards::Dice;

/// The most legal moves in a position: every grid spot, and one discard.
const MAX_MOVES: usize = GRID_SPOTS + 1;

/// A way of playing solitaire. `examples/own_strategy.rs` writes one and measures it.
pub trait Strategy {
    /// Chooses a free spot for the position's card.
    fn choose(&mut self, position: &Position, dice: &mut Dice) -> Spot;
}

/// The strategy that makes a random legal move, each equally likely.
pub(crate) struct Random;

impl Strategy for Random {
    fn choose(&mut self, position: &Position, dice: &mut Dice) -> Spot {
        let moves: ArrayVec<Spot, MAX_MOVES> = position.moves().collect();
        dice.pick(&moves).expect("a position has a move")
    }
}

/// The strategy that takes the spot where the estimated points of the row and the column rise most. It discards when
/// every spot would lower them.
pub(crate) struct Greedy;

impl Strategy for Greedy {
    fn choose(&mut self, position: &Position, _: &mut Dice) -> Spot {
        let gains = position.moves().map(|spot| (spot, estimated_gain(position, spot)));
        // A tie goes to the earlier spot. `max_by` would take the later one.
        let best = gains.reduce(|best, next| if next.1 > best.1 { next } else { best });
        let (spot, _) = best.expect("a position has a move");
        spot
    }
}

/// How much the estimated points of the row and the column through `spot` rise if the position's card goes there. A
/// discard gains 0.
fn estimated_gain(position: &Position, spot: Spot) -> f64 {
    let (Ok(after), Some(lines)) = (position.after(spot), spot.lines()) else {
        return 0.0;
    };
    let gain = |line| estimated_points(after.line(line)) - estimated_points(position.board().line(line));
    lines.map(gain).iter().sum()
}

/// A rough guess at the points that a row or column will have at the end of the game.
fn estimated_points(line: LineScore) -> f64 {
    const RANKS: u8 = 13;
    // A line with several free spots is estimated by how much room below 21 it has for each of them.
    const MIN_ESTIMATE: f64 = 1.0;
    const MAX_ESTIMATE: f64 = 5.0;
    const POINTS_PER_ROOM: f64 = 0.6;

    let total = line.hand().running_total();
    let free_spots = line.free();
    let room = 21.0 - f64::from(total.hard);
    match free_spots {
        0 => line.points().into(),
        // Even aces would bust the line.
        _ if room < free_spots as f64 => 0.0,
        1 => {
            // The estimate is halfway between the best last card and an average one.
            let outcomes = (1..=RANKS).map(|rank| points(total.with(rank.min(10)), line.line().len()));
            let best = f64::from(outcomes.clone().max().unwrap_or(0));
            let average = outcomes.map(f64::from).sum::<f64>() / f64::from(RANKS);
            (best + average) / 2.0
        }
        _ => (MIN_ESTIMATE + POINTS_PER_ROOM * room / free_spots as f64).min(MAX_ESTIMATE),
    }
}
