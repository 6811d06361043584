//! Solitaire players that need no coach.

use arrayvec::ArrayVec;

use super::scoring::points;
use super::{LineScore, Position, Spot};
use crate::cards::Dice;

/// A way of playing solitaire. `examples/own_strategy.rs` writes one and measures it.
pub trait Strategy {
    /// Names a free spot for the position's card.
    fn choose(&mut self, position: &Position, dice: &mut Dice) -> Spot;
}

/// Takes any legal move, evenly.
pub(crate) struct Random;

impl Strategy for Random {
    fn choose(&mut self, position: &Position, dice: &mut Dice) -> Spot {
        let moves: ArrayVec<Spot, 17> = position.moves().collect();
        dice.pick(&moves).expect("a position has a move")
    }
}

/// Takes the spot that most raises the promise of its row and column, and discards when none does.
pub(crate) struct Greedy;

impl Strategy for Greedy {
    fn choose(&mut self, position: &Position, _: &mut Dice) -> Spot {
        let gain = |spot: Spot| match (position.after(spot), spot.lines()) {
            (Ok(after), Some(lines)) => {
                lines.map(|line| promise(after.line(line)) - promise(position.board().line(line))).iter().sum()
            }
            _ => 0.0,
        };
        let rated = position.moves().map(|spot| (spot, gain(spot)));
        let best = rated.reduce(|best, next| if next.1 > best.1 { next } else { best });
        best.expect("a position has a move").0
    }
}

/// A rough guess at the points that a line will end on.
fn promise(line: LineScore) -> f64 {
    let (total, free) = (line.hand().sum(), line.free());
    let room = 21.0 - f64::from(total.hard);
    match free {
        0 => line.points().into(),
        _ if room < free as f64 => 0.0,
        1 => {
            // Halfway between the best last card and an average one.
            let outcomes = (1..=13).map(|rank| points(total.with(rank.min(10)), line.line().len()));
            let best = outcomes.clone().max().unwrap_or(0);
            (f64::from(best) + outcomes.map(f64::from).sum::<f64>() / 13.0) / 2.0
        }
        // A line does well while it has room for an average card in each free spot.
        _ => (1.0 + 0.6 * room / free as f64).min(5.0),
    }
}
