//! Weaker and stronger versions of the solitaire coach, for measurements to compare with it.

use crate::cards::Dice;
use crate::coach::solitaire::analysis::{MAX_EXACT_OPEN_SPOTS, SearchLimits, analyze_with};
use crate::coach::solitaire::state::{BoardState, card_in_hand};
use crate::coach::solitaire::value_network::{ValueNetwork, highest_value};
use crate::coach::solitaire::{Analysis, Fast, quick_analysis};
use crate::solitaire::{Greedy, Position, Spot, Strategy};

/// Gives every move of a solitaire position its exact value, however long that takes: about a second with eight open
/// spots.
pub fn solve_exactly(position: &Position) -> Analysis {
    analyze_with(position, SearchLimits { max_exact_open_spots: u32::MAX, min_depth: 0, max_depth: 0 })
}

/// The coach's analysis, but looking at most `depth` cards ahead. A position that the coach solves exactly is still
/// solved.
pub fn analyze_to_depth(position: &Position, depth: u8) -> Analysis {
    let limits = SearchLimits { max_exact_open_spots: MAX_EXACT_OPEN_SPOTS, min_depth: depth.min(1), max_depth: depth };
    analyze_with(position, limits)
}

/// Which processor instructions the value network runs with.
#[derive(Clone, Copy)]
pub enum Instructions {
    /// The fastest instructions that this processor has.
    Fastest,
    /// The fallback that works on every processor.
    Portable,
}

/// The points still to come in `position` with its best move, as the value network alone estimates them.
pub fn best_network_value(position: &Position, instructions: Instructions) -> f32 {
    let placements = BoardState::holding(position).distinct_placements(card_in_hand(position));
    let network = ValueNetwork::trained();
    let values = match instructions {
        Instructions::Fastest => network.rate(&placements),
        Instructions::Portable => network.rate_with::<false>(&placements),
    };
    highest_value(&values)
}

/// The move that the `fast` player makes in `position`, which is the one that the value network rates highest.
pub fn network_move(position: &Position) -> Spot {
    Fast.choose(position, &mut Dice::from_seed(0))
}

/// The move that the `greedy` player makes in `position`.
pub fn greedy_move(position: &Position, dice: &mut Dice) -> Spot {
    Greedy.choose(position, dice)
}

/// The move that the value network rates highest after a random amount, up to `noise` points, is added to each move's
/// value.
pub fn noisy_move(position: &Position, noise: f64, dice: &mut Dice) -> Spot {
    let analysis = quick_analysis(position);
    let mut best_spot = analysis.best().spot();
    let mut best_value = f64::NEG_INFINITY;
    for rated in analysis.moves() {
        let value = rated.value() + noise * dice.fraction();
        if value >= best_value {
            best_spot = rated.spot();
            best_value = value;
        }
    }
    best_spot
}
