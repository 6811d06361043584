//! What both games need for judging a program's random numbers.

/// An odd count, such as a card that never comes, is a fault only if a correct program has a lower chance than this of
/// giving that count.
pub(super) const MAX_FALSE_ALARM_CHANCE: f64 = 1e-6;

/// The number of ways to pick `count` things out of `total`.
pub(super) fn ways_to_pick(count: usize, total: usize) -> f64 {
    (0..count).map(|picked| (total - picked) as f64 / (picked + 1) as f64).product()
}

/// How many of the latest games have repeated an earlier game. A program whose seed is the time in seconds repeats its
/// games, but not after a wait.
#[derive(Default)]
pub(super) struct Repeats(usize);

impl Repeats {
    /// So many repeats, with a wait before each but the first, show that the program's games never change.
    const MAX_IN_A_ROW: usize = 4;

    pub(super) const fn add_game(&mut self, is_repeat: bool) {
        self.0 = if is_repeat { self.0 + 1 } else { 0 };
    }

    pub(super) const fn is_repeating(&self) -> bool {
        self.0 > 0
    }

    pub(super) const fn should_wait_for_new_seed(&self) -> bool {
        self.is_repeating() && !self.has_stopped_changing()
    }

    /// Whether even waiting brings no new game.
    pub(super) const fn has_stopped_changing(&self) -> bool {
        self.0 >= Self::MAX_IN_A_ROW
    }
}
