//! Setting up a run.

use std::sync::atomic::AtomicBool;
use std::time::Duration;
use std::{fmt, io, thread};

use super::contender::{Entrant, Halt, Limits};
use super::outside::{BotSettings, OutsideContender, Play, Watcher};
use super::{Error, Report, Score, runner};
use crate::cards::DealNumber;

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
    pub(super) rules: G,
    pub(super) entrants: Vec<Entrant<G>>,
    /// What a game's total is divided by: its rounds, or 1.
    pub(super) rounds: u64,
    pub(super) games: u64,
    pub(super) seed: DealNumber,
    pub(super) threads: usize,
    pub(super) bots: BotSettings,
}

impl<G: Sync> Simulation<G> {
    pub(super) fn new(rules: G, rounds: u64) -> Self {
        let threads = thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS);
        Self {
            rules,
            entrants: Vec::new(),
            rounds,
            games: 10_000,
            seed: 1.into(),
            threads,
            bots: BotSettings::default(),
        }
    }

    /// Adds a player in this process. Each worker gets a copy of `play`.
    pub(super) fn enter(
        mut self,
        name: &str,
        play: impl FnMut(&G, DealNumber, Limits<'_>) -> Result<Score, Halt> + Clone + Sync + 'static,
    ) -> Self {
        let (name, is_outside) = (name.to_owned(), false);
        self.entrants.push(Entrant { name, is_outside, enter: Box::new(move || Box::new(play.clone())) });
        self
    }

    pub(super) fn enter_outside(mut self, command: &str, play: Play<G>) -> Self
    where
        G: 'static,
    {
        let (name, command) = (command.to_owned(), command.to_owned());
        let enter = Box::new(move || Box::new(OutsideContender::new(&command, play)) as _);
        self.entrants.push(Entrant { name, is_outside: true, enter });
        self
    }

    /// How many games each player plays. The default is 10,000.
    pub fn games(self, games: u64) -> Self {
        Self { games, ..self }
    }

    /// The first game's deal; each later game takes the next number. The default is 1.
    pub fn seed(self, seed: DealNumber) -> Self {
        Self { seed, ..self }
    }

    /// How many threads play. This never changes the report. The default is one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// How long an outside bot may take over one move. The default is 10 seconds.
    ///
    /// It has as long again, up to ten minutes, to exit at the end. How it exits does not change the report.
    pub fn timeout(mut self, move_timeout: Duration) -> Self {
        self.bots.timeout = move_timeout;
        self
    }

    /// Whether outside bots are told the result of each round and game. By default they are not.
    pub fn tell_results(mut self, results: bool) -> Self {
        self.bots.results = results;
        self
    }

    #[doc(hidden)]
    pub fn watcher(mut self, watcher: Watcher) -> Self {
        self.bots.watcher = watcher;
        self
    }

    /// Checks the settings, as running does first.
    ///
    /// # Errors
    /// When there are no players, games, rounds or threads, or too many.
    pub fn check(&self) -> Result<(), Error> {
        for (what, count, most) in [
            ("players", self.entrants.len() as u64, MAX_PLAYERS as u64),
            ("games", self.games, DealNumber::MAX.get()),
            ("rounds", self.rounds, MAX_ROUNDS),
            ("threads", self.threads as u64, MAX_THREADS as u64),
        ] {
            if !(1..=most).contains(&count) {
                return Err(Error::OutOfRange(format!("the number of {what} must be from 1 to {most}")));
            }
        }
        DealNumber::try_from(self.seed.get() + self.games - 1).map(drop).map_err(|_| Error::PastLastDeal)
    }

    /// Plays every game.
    ///
    /// # Errors
    /// When [`Self::check`] fails or a player misbehaves.
    pub fn run(&self) -> Result<Report, Error> {
        self.run_with(&AtomicBool::new(false), |_, _| Ok(()))
    }

    /// Plays until done or until `stop` is set, and shows `observe` each deal's scores, in order.
    /// The report covers exactly the deals observed.
    ///
    /// # Errors
    /// As for [`Self::run`], and when `observe` fails.
    pub fn run_with(
        &self,
        stop: &AtomicBool,
        mut observe: impl FnMut(DealNumber, &[Score]) -> io::Result<()>,
    ) -> Result<Report, Error> {
        self.check()?;
        let mut report = Report::new(self.entrants.iter().map(|entrant| entrant.name.clone()), self.rounds);
        runner::run(self, stop, |deal, scores| {
            report.add(deal, scores);
            observe(deal, scores)
        })?;
        Ok(report)
    }
}

impl<G: fmt::Debug> fmt::Debug for Simulation<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Simulation").field("rules", &self.rules).field("games", &self.games).finish_non_exhaustive()
    }
}
