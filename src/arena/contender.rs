//! What the runner asks of a player, whichever the game.

use std::sync::atomic::{AtomicBool, Ordering};

use super::Error;
use super::outside::BotSettings;
use crate::cards::DealNumber;
use crate::process::stopwatch::Stopwatch;

/// One player's result in one game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    pub(super) total: i64,
    pub(super) wins: u64,
    pub(super) adjusted: Option<f64>,
}

impl Score {
    /// The points scored, or the chips won over all rounds.
    pub const fn total(&self) -> i64 {
        self.total
    }

    /// The rounds won; in solitaire, 1 for a winning score.
    pub const fn wins(&self) -> u64 {
        self.wins
    }

    /// The points less the luck of the draw, if that was asked for.
    pub const fn adjusted(&self) -> Option<f64> {
        self.adjusted
    }
}

/// Why a game was not finished.
pub(super) enum Halt {
    Stopped,
    Failed(Error),
}

/// What a game in progress has to heed.
#[derive(Clone, Copy)]
pub(super) struct Limits<'a> {
    /// The caller's wish to stop, and the runner's own.
    pub(super) stop: [&'a AtomicBool; 2],
    pub(super) bots: &'a BotSettings,
}

impl Limits<'_> {
    #[inline]
    pub(super) fn check(&self) -> Result<(), Halt> {
        if self.stop.iter().any(|flag| flag.load(Ordering::Relaxed)) { Err(Halt::Stopped) } else { Ok(()) }
    }
}

/// One worker's copy of a player, under the rules `G`.
pub(super) trait Contender<G> {
    fn play(&mut self, rules: &G, deal: DealNumber, limits: Limits<'_>) -> Result<Score, Halt>;

    /// Called on all of a worker's contenders after its last game, and then [`Self::see_out`] on each.
    fn dismiss(&mut self) {}

    /// `waited` has run since they were dismissed.
    fn see_out(&mut self, _waited: &mut Stopwatch, _: Limits<'_>) {}
}

impl<G, F: FnMut(&G, DealNumber, Limits<'_>) -> Result<Score, Halt>> Contender<G> for F {
    fn play(&mut self, rules: &G, deal: DealNumber, limits: Limits<'_>) -> Result<Score, Halt> {
        self(rules, deal, limits)
    }
}

pub(super) struct Entrant<G> {
    pub(super) name: String,
    pub(super) is_outside: bool,
    /// Called once on each worker's thread.
    pub(super) enter: Box<dyn Fn() -> Box<dyn Contender<G>> + Sync>,
}
