//! What both games look like to an agent.

use std::fmt::Display;

use blackjack::cards::{DealNumber, Dice};

/// A move's number in Gymnasium's action space.
pub type ActionNumber = u8;

/// How hard the coach looks at a position.
#[derive(Clone, Copy)]
pub enum Effort {
    Quick,
    Thorough,
}

/// One game, stopped where the agent has to move, or over. It is displayed as `render` shows it.
pub trait Episode: Display + Send + Sync {
    fn restart(&mut self, deal: DealNumber);

    /// Makes the move and returns its reward. An illegal one changes nothing and returns `None`.
    fn play(&mut self, action: ActionNumber) -> Option<i64>;

    fn is_over(&self) -> bool;

    /// The points or chips so far.
    fn score(&self) -> i64;

    /// Fills in an observation, and a mask that starts out all false.
    fn observe(&self, observation: &mut [f32], mask: &mut [bool]);

    /// The position in the JSON of `docs/positions.md`; `null` once the game is over.
    fn position(&self) -> serde_json::Value;

    fn copy(&self) -> Box<dyn Episode>;

    /// A copy in which all that is hidden comes from `number`.
    fn reshuffled(&self, number: DealNumber) -> Box<dyn Episode>;

    /// Writes the value of each legal action in its place, and returns whether the values are exact.
    fn rate(&self, effort: Effort, values: &mut [f64]) -> bool;

    /// What a built-in player, whose name `Rules::player` has checked, would do; `None` once the game is over.
    fn consult(&self, player: &str, dice: &mut Dice) -> Option<ActionNumber>;

    /// From now on, remembers what only its display needs. That is too slow for a vector environment.
    fn keep_story(&mut self) {}

    /// [`Self::play`] as the environments do it: the lowest legal action stands in for an illegal one. Returns the
    /// action played and its reward, unless the game is over.
    fn play_or_substitute(&mut self, action: ActionNumber) -> Option<(ActionNumber, i64)> {
        let mut attempt = |action| self.play(action).map(|reward| (action, reward));
        attempt(action).or_else(|| (0..=ActionNumber::MAX).find_map(attempt))
    }
}
