//! The interface that both games offer to an agent: numbered actions, rewards and observations.

use std::fmt::Display;

use blackjack::cards::{DealNumber, Dice};

/// A move's number in Gymnasium's action space.
pub type ActionNumber = u8;

/// The one action that an environment's mask allows once the game is over. It is never played. A mask with no legal
/// action would make a learner's softmax give NaN.
pub const IDLE_ACTION: ActionNumber = 0;

/// The value given to an illegal action, so that it never has the highest value.
pub const ILLEGAL_ACTION_VALUE: f64 = f64::NEG_INFINITY;

/// How carefully the coach analyses a position.
#[derive(Clone, Copy)]
pub enum AnalysisDepth {
    /// An estimate that takes microseconds.
    Quick,
    /// The full analysis, which takes milliseconds.
    Thorough,
}

/// Whether the coach computed its values with no approximation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Accuracy {
    Exact,
    Estimated,
}

/// What `rgb_array` draws: rows of cards, and a line of text below them. Each row has a label and its cells. A cell is
/// a card such as `10H`, a free spot's number, or empty for a gap.
pub type Picture = (Vec<(String, Vec<String>)>, String);

/// One game that either waits for the agent's move or is over. `Display` gives the text that Python's `render` shows.
pub trait Episode: Display + Send + Sync {
    /// Starts a new game on `deal`, with the same settings.
    fn restart(&mut self, deal: DealNumber);

    /// Makes the move and returns its reward. An illegal move changes nothing and returns `None`.
    fn play(&mut self, action: ActionNumber) -> Option<i64>;

    fn is_over(&self) -> bool;

    /// The points or chips that the agent has so far.
    fn score(&self) -> i64;

    /// The rounds won so far. In solitaire this is 1 for a winning score, and otherwise 0.
    fn wins(&self) -> u64;

    /// The most points or chips that the agent can still lose, however it plays.
    fn greatest_possible_loss(&self) -> i64;

    /// How much better the card to place is than an average card. Only solitaire measures this.
    fn luck_of_card(&self) -> Option<f64> {
        None
    }

    fn picture(&self) -> Picture;

    /// Writes what the agent sees to `observation`, and marks the legal actions in `mask`. The caller passes in an
    /// observation of zeros and a mask that is all false.
    fn observe(&self, observation: &mut [f32], mask: &mut [bool]);

    /// The position in the JSON of `docs/positions.md`, or `null` once the game is over.
    fn position_json(&self) -> serde_json::Value;

    /// An independent copy of the game, with the same cards to come.
    fn boxed_clone(&self) -> Box<dyn Episode>;

    /// A copy of the game in which everything hidden from the agent is drawn again from `seed`.
    fn reshuffled(&self, seed: DealNumber) -> Box<dyn Episode>;

    /// Writes the coach's value of each legal action to `values[action]`, and leaves the other entries unchanged.
    fn write_action_values(&self, depth: AnalysisDepth, values: &mut [f64]) -> Accuracy;

    /// The action that a built-in player would choose, or `None` once the game is over. The player's name must come
    /// from `Rules::player_name`.
    fn built_in_player_action(&self, player: &str, dice: &mut Dice) -> Option<ActionNumber>;

    /// Starts to record the details that only `Display` and [`Self::picture`] need. That slows the game down.
    fn record_display_details(&mut self) {}
}
