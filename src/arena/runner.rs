//! Spreading games over threads, and putting their results back in order.
//!
//! With n worker threads, each worker plays every nth game and sends the scores through a short channel of its own.
//! Reading the channels in turn gives the games in order, and memory does not grow with the number of games.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::{self, Scope};
use std::time::{Duration, Instant};
use std::{io, mem};

use super::bot_settings::BotSettings;
use super::error::Error;
use super::player::{GameAbort, PlayerFactory, RunContext, WorkerPlayer};
use super::score::Score;
use crate::cards::DealNumber;
use crate::process::stopwatch::Stopwatch;

/// A worker sends its scores this often, so that fast games share a message and slow games still show progress.
const SEND_INTERVAL: Duration = Duration::from_millis(20);
/// A worker waits when this many of its messages have not been read.
const MAX_UNREAD_MESSAGES: usize = 16;

/// A batch of scores from a worker, or the error that stopped the worker. A batch holds whole games only: one score
/// for each player in the first game, then the same for the next game, and so on.
type WorkerMessage = Result<Vec<Score>, Error>;

/// Everything that the runner needs to know to play the games of a simulation.
pub(super) struct RunPlan<G> {
    pub(super) rules: G,
    pub(super) players: Vec<PlayerFactory<G>>,
    pub(super) games: u64,
    pub(super) first_deal: DealNumber,
    pub(super) threads: usize,
    pub(super) bot_settings: BotSettings,
}

impl<G: Sync> RunPlan<G> {
    /// Plays the games on worker threads, and calls `observe` with each deal's scores, in the order of the deals.
    /// The run ends early if `stop_requested` is set, or at the first error.
    pub(super) fn run(
        &self,
        stop_requested: &AtomicBool,
        observe: impl FnMut(DealNumber, &[Score]) -> io::Result<()>,
    ) -> Result<(), Error> {
        let run_failed = AtomicBool::new(false);
        let context = RunContext { stop_requested, run_failed: &run_failed, bot_settings: &self.bot_settings };
        thread::scope(|scope| {
            let result = match self.start_workers(scope, context) {
                Ok(workers) => self.observe_in_order(workers, observe),
                Err(error) => Err(error.into()),
            };
            run_failed.store(result.is_err(), Ordering::Relaxed);
            result
        })
    }

    /// The deal numbers of the games at these indices, where the first game of the run has index 0.
    fn deals_at(&self, indices: impl Iterator<Item = u64>) -> impl Iterator<Item = DealNumber> {
        indices.map_while(|index| DealNumber::try_from(self.first_deal.get() + index).ok())
    }

    /// Starts the worker threads, each on its share of the deals, and returns a reader for each worker's scores.
    fn start_workers<'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        context: RunContext<'scope>,
    ) -> io::Result<Vec<ScoreReader>> {
        let worker_count = self.games.min(self.threads as u64);
        let mut readers = Vec::new();
        for worker in 0..worker_count {
            let (sender, receiver) = mpsc::sync_channel(MAX_UNREAD_MESSAGES);
            let deals = self.deals_at((worker..self.games).step_by(worker_count as usize));
            thread::Builder::new().spawn_scoped(scope, move || self.run_worker(deals, context, sender))?;
            readers.push(ScoreReader { receiver, batch: Vec::new(), next_index: 0 });
        }
        Ok(readers)
    }

    /// Does all the work of one worker thread. It creates its own copy of each player, plays `deals`, sends the scores
    /// or an error to `sender`, and then shuts down its outside bots.
    fn run_worker(
        &self,
        deals: impl Iterator<Item = DealNumber>,
        context: RunContext<'_>,
        sender: SyncSender<WorkerMessage>,
    ) {
        let mut players: Vec<_> = self.players.iter().map(|factory| (factory.create)()).collect();
        if let Err(GameAbort::PlayerFailed(error)) = self.play_deals(&mut players, deals, context, &sender) {
            // Sending fails only when the run is over anyway.
            let _ = sender.send(Err(error));
        }
        // Close the channel before the wait for the bots, because other workers may be waiting for their turn to be
        // read.
        drop(sender);

        // All the bots are asked first, so that they use their time to exit side by side.
        for player in &mut players {
            player.ask_to_exit();
        }
        let mut stopwatch = Stopwatch::start();
        for player in &mut players {
            player.wait_for_exit(&mut stopwatch, context);
        }
    }

    /// Lets every player play each of `deals`, and sends the scores to `sender` in batches. If a game is aborted, the
    /// scores of the earlier deals are still sent.
    fn play_deals(
        &self,
        players: &mut [Box<dyn WorkerPlayer<G>>],
        deals: impl Iterator<Item = DealNumber>,
        context: RunContext<'_>,
        sender: &SyncSender<WorkerMessage>,
    ) -> Result<(), GameAbort> {
        // An outside bot may stall at any time, and the scores of finished games must not wait for it.
        let has_outside_bot = self.players.iter().any(|player| player.is_outside_bot);
        let send_interval = if has_outside_bot { Duration::ZERO } else { SEND_INTERVAL };
        let send = |batch: Vec<Score>| sender.send(Ok(batch)).map_err(|_| GameAbort::RunStopped);

        let mut batch = Vec::new();
        let mut last_sent = Instant::now();
        for deal in deals {
            let length_before_deal = batch.len();
            for player in &mut *players {
                match player.play_game(&self.rules, deal, context) {
                    Ok(score) => batch.push(score),
                    Err(abort) => {
                        batch.truncate(length_before_deal);
                        send(batch)?;
                        return Err(abort);
                    }
                }
            }
            if last_sent.elapsed() >= send_interval {
                send(mem::take(&mut batch))?;
                last_sent = Instant::now();
            }
        }
        send(batch)
    }

    /// Reads one game from each worker in turn, and calls `observe` with the game's deal and scores. It ends at the
    /// first game that was not finished, so a stopped run covers an unbroken range of deals.
    fn observe_in_order(
        &self,
        mut workers: Vec<ScoreReader>,
        mut observe: impl FnMut(DealNumber, &[Score]) -> io::Result<()>,
    ) -> Result<(), Error> {
        let worker_indices = (0..workers.len()).cycle();
        for (deal, worker) in self.deals_at(0..self.games).zip(worker_indices) {
            let Some(scores) = workers[worker].next_game(self.players.len())? else { break };
            observe(deal, scores)?;
        }
        Ok(())
    }
}

/// The receiving end of one worker's channel, which hands out the worker's scores one game at a time.
struct ScoreReader {
    receiver: Receiver<WorkerMessage>,
    /// The batch of scores that was received last.
    batch: Vec<Score>,
    /// The index in `batch` of the first score that has not been handed out.
    next_index: usize,
}

impl ScoreReader {
    /// Waits for the worker's next game, and returns one score for each player. Returns `None` if the worker has
    /// stopped, and the worker's error if it has failed.
    #[inline]
    fn next_game(&mut self, player_count: usize) -> Result<Option<&[Score]>, Error> {
        while self.next_index == self.batch.len() {
            let Ok(message) = self.receiver.recv() else { return Ok(None) };
            self.batch = message?;
            self.next_index = 0;
        }
        let start = self.next_index;
        self.next_index += player_count;
        Ok(Some(&self.batch[start..self.next_index]))
    }
}
