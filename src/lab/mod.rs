//! Tools that make and measure the coaches; `examples/lab` runs them. They come with the `lab`
//! feature, are for this project's maintainers, and may change in any release.

mod odds;
mod planning;
mod training;

pub use odds::{cost_of_move, expert_moves, moves_of, odds_error};
pub use planning::make_plan;
pub use training::{Schedule, Trainer, forecast_trainer, value_trainer};

use crate::cards::Dice;
use crate::coach::solitaire::analysis::{Effort, analyze_with};
use crate::coach::solitaire::network::Network;
use crate::coach::solitaire::state::{State, card_in_hand};
use crate::coach::solitaire::{Analysis, Fast, quick_analysis};
use crate::solitaire::{Greedy, Position, Spot, Strategy};

/// Solves a solitaire position however long that takes: about a second with eight open spots.
pub fn solve(position: &Position) -> Analysis {
    analyze_with(position, Effort { exact_from: u32::MAX, all_moves: 0, close_calls: 0 })
}

/// The coach's analysis, but looking at most `depth` cards ahead outside the exact zone.
pub fn analyze_to_depth(position: &Position, depth: u8) -> Analysis {
    analyze_with(position, Effort { exact_from: Effort::EXACT_FROM, all_moves: depth.min(1), close_calls: depth })
}

/// The network's value of a position's best move, with this processor's best instructions or
/// with the portable fallback.
pub fn evaluate(position: &Position, portable: bool) -> f32 {
    let placements = State::holding(position).placements(card_in_hand(position));
    let network = Network::trained();
    let values = if portable { network.rate_with::<false>(&placements) } else { network.rate(&placements) };
    values.into_iter().fold(f32::MIN, f32::max)
}

/// The move of the `fast` player.
pub fn network_move(position: &Position) -> Spot {
    Fast.choose(position, &mut Dice::from_seed(0))
}

/// The move of the `greedy` player.
pub fn greedy_move(position: &Position, dice: &mut Dice) -> Spot {
    Greedy.choose(position, dice)
}

/// The network's move when each value is blurred by up to `noise` points.
pub fn noisy_move(position: &Position, noise: f64, dice: &mut Dice) -> Spot {
    let analysis = quick_analysis(position);
    let blurred = analysis.moves().iter().map(|rated| (rated.value() + noise * dice.fraction(), rated.spot()));
    blurred.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(analysis.best().spot(), |(_, spot)| spot)
}
