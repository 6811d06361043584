//! What the runner needs from a player, in either game.
//!
//! Throughout the arena, the type parameter `G` is the game with its settings: `Solitaire` or `Table`.

use std::sync::atomic::{AtomicBool, Ordering};

use super::bot_settings::BotSettings;
use super::error::Error;
use super::score::Score;
use crate::cards::DealNumber;
use crate::process::stopwatch::Stopwatch;

/// Why a game was not played to its end.
pub(super) enum GameAbort {
    /// The whole run is stopping, through no fault of this game's player.
    RunStopped,
    /// The player made an illegal move, or misbehaved in another way.
    PlayerFailed(Error),
}

/// What a game in progress needs to know about the run that it is part of.
#[derive(Clone, Copy)]
pub(super) struct RunContext<'a> {
    /// The caller of the simulation sets this flag to stop the run early.
    pub(super) stop_requested: &'a AtomicBool,
    /// The runner sets this flag after an error, to stop the workers that are still playing.
    pub(super) run_failed: &'a AtomicBool,
    pub(super) bot_settings: &'a BotSettings,
}

impl RunContext<'_> {
    /// Whether the run should end early, because the caller has asked for that or an error has occurred.
    #[inline]
    pub(super) fn is_stopped(&self) -> bool {
        self.stop_requested.load(Ordering::Relaxed) || self.run_failed.load(Ordering::Relaxed)
    }

    /// Returns an error if the run should end early, so that a game can be left with `?`.
    #[inline]
    pub(super) fn abort_if_stopped(&self) -> Result<(), GameAbort> {
        if self.is_stopped() { Err(GameAbort::RunStopped) } else { Ok(()) }
    }
}

/// One worker thread's own copy of a player of the game `G`.
pub(super) trait WorkerPlayer<G> {
    /// Plays one whole game on `deal`, and returns the player's score.
    fn play_game(&mut self, rules: &G, deal: DealNumber, context: RunContext<'_>) -> Result<Score, GameAbort>;

    /// Tells an outside bot that there are no more games, without waiting for it. Other players do nothing.
    fn ask_to_exit(&mut self) {}

    /// Gives an outside bot time to exit, and then kills what is left of it. Other players do nothing.
    /// The stopwatch has been running since [`Self::ask_to_exit`].
    fn wait_for_exit(&mut self, _stopwatch: &mut Stopwatch, _context: RunContext<'_>) {}
}

/// Any closure that plays a game is a player. This is how Rust strategies take part.
impl<G, F: FnMut(&G, DealNumber, RunContext<'_>) -> Result<Score, GameAbort>> WorkerPlayer<G> for F {
    /// Plays one whole game on `deal` by calling the closure.
    fn play_game(&mut self, rules: &G, deal: DealNumber, context: RunContext<'_>) -> Result<Score, GameAbort> {
        self(rules, deal, context)
    }
}

/// A player that has been added to a simulation: its name, and a way to make a copy of it for each worker thread.
pub(super) struct PlayerFactory<G> {
    pub(super) name: String,
    pub(super) is_outside_bot: bool,
    /// Each worker calls this function once, on its own thread.
    pub(super) create: Box<dyn Fn() -> Box<dyn WorkerPlayer<G>> + Sync>,
}
