//! Setting up a run.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use std::{fmt, io, thread};

use super::bot_settings::{BotMonitor, BotSettings};
use super::error::Error;
use super::outside::{OutsidePlayer, PlayWithBot};
use super::player::{GameAbort, PlayerFactory, RunContext, WorkerPlayer};
use super::report::Report;
use super::runner::RunPlan;
use super::score::Score;
use crate::cards::DealNumber;

const DEFAULT_GAMES: u64 = 10_000;

/// The most players in one run.
const MAX_PLAYERS: usize = 32;

/// The most rounds in one table game.
const MAX_ROUNDS: u64 = 1_000_000_000;

/// The most threads in one run.
const MAX_THREADS: usize = 1024;

/// A run of many games, in which every player gets the same deals. Start from
/// [`Simulation::solitaire`] or [`Simulation::table`].
#[must_use]
pub struct Simulation<G> {
    pub(super) plan: RunPlan<G>,
    /// The report divides each game's total by this number. A game of solitaire counts as one round.
    rounds_per_game: u64,
}

impl<G: Sync> Simulation<G> {
    /// A simulation with the default settings and no players.
    pub(super) fn new(rules: G, rounds_per_game: u64) -> Self {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let plan = RunPlan {
            rules,
            players: Vec::new(),
            games: DEFAULT_GAMES,
            first_deal: 1.into(),
            threads: cores.min(MAX_THREADS),
            bot_settings: BotSettings::default(),
        };
        Self { plan, rounds_per_game }
    }

    /// Adds a player that runs inside this process. Each worker thread gets its own copy of `play_game`.
    pub(super) fn add_rust_player(
        mut self,
        name: &str,
        play_game: impl FnMut(&G, DealNumber, RunContext<'_>) -> Result<Score, GameAbort> + Clone + Sync + 'static,
    ) -> Self {
        self.plan.players.push(PlayerFactory {
            name: name.to_owned(),
            is_outside_bot: false,
            create: Box::new(move || Box::new(play_game.clone())),
        });
        self
    }

    /// Adds a player that has already played elsewhere. `scores` has one score for each deal from `first_deal` on.
    #[doc(hidden)]
    pub fn player_with_scores(self, name: &str, first_deal: DealNumber, scores: Vec<Score>) -> Self {
        let scores = Arc::new(scores);
        self.add_rust_player(name, move |_, deal, _| {
            let index = deal.get().wrapping_sub(first_deal.get());
            scores.get(index as usize).copied().ok_or(GameAbort::RunStopped)
        })
    }

    /// Adds an outside bot as a player, named by its shell `command`. Each worker thread runs its own copy of the
    /// command, and calls `play_game` to play a game with that copy.
    pub(super) fn add_outside_bot(mut self, command: &str, play_game: PlayWithBot<G>) -> Self
    where
        G: 'static,
    {
        let name = command.to_owned();
        let command = command.to_owned();
        let create = move || -> Box<dyn WorkerPlayer<G>> { Box::new(OutsidePlayer::new(&command, play_game)) };
        self.plan.players.push(PlayerFactory { name, is_outside_bot: true, create: Box::new(create) });
        self
    }

    /// Sets how many games each player plays. The default is 10,000.
    pub fn games(mut self, games: u64) -> Self {
        self.plan.games = games;
        self
    }

    /// Sets the deal number of the first game. Each later game takes the next number. The default is 1.
    pub fn seed(mut self, seed: DealNumber) -> Self {
        self.plan.first_deal = seed;
        self
    }

    /// Sets how many threads play the games. This never changes the report. The default is one for each core.
    pub fn threads(mut self, threads: usize) -> Self {
        self.plan.threads = threads;
        self
    }

    /// Sets how long an outside bot may take over one move. The default is 10 seconds.
    ///
    /// A bot has the same time, up to ten minutes, to exit at the end. How it exits does not change the report.
    pub fn timeout(mut self, move_timeout: Duration) -> Self {
        self.plan.bot_settings.timeout = move_timeout;
        self
    }

    /// Sets whether outside bots are told the result of each round and game. By default they are not.
    pub fn tell_results(mut self, results: bool) -> Self {
        self.plan.bot_settings.tell_results = results;
        self
    }

    /// Sets the hooks that show the user the standard error of outside bots, and warnings about those bots.
    #[doc(hidden)]
    pub fn bot_monitor(mut self, monitor: BotMonitor) -> Self {
        self.plan.bot_settings.monitor = monitor;
        self
    }

    /// Checks that the settings are valid, without playing. A run makes this check too, before it starts.
    ///
    /// # Errors
    /// When there are no players, games, rounds or threads, or too many, or the last deal number would be too high.
    pub fn check(&self) -> Result<(), Error> {
        let plan = &self.plan;
        check_count("players", plan.players.len() as u64, MAX_PLAYERS as u64)?;
        check_count("games", plan.games, DealNumber::MAX.get())?;
        check_count("rounds", self.rounds_per_game, MAX_ROUNDS)?;
        check_count("threads", plan.threads as u64, MAX_THREADS as u64)?;
        let last_deal = plan.first_deal.get() + plan.games - 1;
        if last_deal > DealNumber::MAX.get() { Err(Error::PastLastDeal) } else { Ok(()) }
    }

    /// Plays every game with every player, and returns the report.
    ///
    /// # Errors
    /// When [`Self::check`] fails or a player misbehaves.
    pub fn run(&self) -> Result<Report, Error> {
        self.run_with(&AtomicBool::new(false), |_, _| Ok(()))
    }

    /// Plays until every game is done or `stop` is set, and calls `observe` with each deal's scores, in the order of
    /// the deals. The report covers exactly the deals that were observed.
    ///
    /// # Errors
    /// When [`Self::check`] fails, a player misbehaves, or `observe` fails.
    pub fn run_with(
        &self,
        stop: &AtomicBool,
        mut observe: impl FnMut(DealNumber, &[Score]) -> io::Result<()>,
    ) -> Result<Report, Error> {
        self.check()?;
        let names = self.plan.players.iter().map(|player| player.name.clone());
        let mut report = Report::new(names, self.rounds_per_game);
        self.plan.run(stop, |deal, scores| {
            report.add_game(deal, scores);
            observe(deal, scores)
        })?;
        Ok(report)
    }
}

/// Returns an error unless `count` is from 1 to `max`. The error's message calls the things counted `plural_noun`.
fn check_count(plural_noun: &str, count: u64, max: u64) -> Result<(), Error> {
    if (1..=max).contains(&count) {
        Ok(())
    } else {
        Err(Error::OutOfRange(format!("the number of {plural_noun} must be from 1 to {max}")))
    }
}

impl<G: fmt::Debug> fmt::Debug for Simulation<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let RunPlan { rules, games, .. } = &self.plan;
        f.debug_struct("Simulation").field("rules", rules).field("games", games).finish_non_exhaustive()
    }
}
