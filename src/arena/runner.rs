//! Spreading games over threads, and putting their results back in order.
//!
//! Of n workers, each plays every nth game and sends its scores down a short channel of its own.
//! Reading those in turn gives the games in order, and keeps memory flat.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::{Duration, Instant};
use std::{io, mem, thread};

use super::contender::{Contender, Halt, Limits};
use super::{Error, Score, Simulation};
use crate::cards::DealNumber;
use crate::process::stopwatch::Stopwatch;

/// A worker sends what it has this often, so that fast games share a message and slow ones show progress.
const BATCH_TIME: Duration = Duration::from_millis(20);
const BATCHES_AHEAD: usize = 16;

/// Whole games' scores, player by player.
type Batch = Result<Vec<Score>, Error>;

pub(super) fn run<G: Sync>(
    simulation: &Simulation<G>,
    stop: &AtomicBool,
    observe: impl FnMut(DealNumber, &[Score]) -> io::Result<()>,
) -> Result<(), Error> {
    let failed = AtomicBool::new(false);
    let limits = Limits { stop: [stop, &failed], bots: &simulation.bots };
    let workers = simulation.games.min(simulation.threads as u64) as usize;
    thread::scope(|scope| {
        let start = |worker| {
            let (sender, receiver) = mpsc::sync_channel(BATCHES_AHEAD);
            let deals = (worker as u64..simulation.games).step_by(workers).map_while(|game| deal(simulation, game));
            thread::Builder::new().spawn_scoped(scope, move || work(simulation, deals, limits, sender))?;
            Ok(receiver)
        };
        let started: Result<Vec<_>, Error> = (0..workers).map(start).collect();
        let outcome = started.and_then(|receivers| collect(simulation, &receivers, observe));
        failed.store(outcome.is_err(), Ordering::Relaxed);
        outcome
    })
}

fn deal<G>(simulation: &Simulation<G>, game: u64) -> Option<DealNumber> {
    DealNumber::try_from(simulation.seed.get() + game).ok()
}

fn work<G>(
    simulation: &Simulation<G>,
    deals: impl Iterator<Item = DealNumber>,
    limits: Limits<'_>,
    sender: SyncSender<Batch>,
) {
    let mut contenders: Vec<_> = simulation.entrants.iter().map(|entrant| (entrant.enter)()).collect();
    if let Err(Halt::Failed(error)) = play_deals(simulation, &mut contenders, deals, limits, &sender) {
        // Sending fails only when the run is over anyway.
        let _ = sender.send(Err(error));
    }
    // The other workers may be waiting for their turn to be read.
    drop(sender);
    contenders.iter_mut().for_each(|contender| contender.dismiss());
    let mut waited = Stopwatch::start();
    contenders.iter_mut().for_each(|contender| contender.see_out(&mut waited, limits));
}

fn play_deals<G>(
    simulation: &Simulation<G>,
    contenders: &mut [Box<dyn Contender<G>>],
    deals: impl Iterator<Item = DealNumber>,
    limits: Limits<'_>,
    sender: &SyncSender<Batch>,
) -> Result<(), Halt> {
    // An outside bot may stall at any time, and finished games must not wait for it.
    let batch_time = if simulation.entrants.iter().any(|it| it.is_outside) { Duration::ZERO } else { BATCH_TIME };
    let send = |batch: &mut Vec<Score>| sender.send(Ok(mem::take(batch))).map_err(|_| Halt::Stopped);
    let (mut batch, mut last_sent) = (Vec::new(), Instant::now());
    for deal in deals {
        let whole_games = batch.len();
        for contender in &mut *contenders {
            match contender.play(&simulation.rules, deal, limits) {
                Ok(score) => batch.push(score),
                Err(halt) => {
                    batch.truncate(whole_games);
                    return send(&mut batch).and(Err(halt));
                }
            }
        }
        if last_sent.elapsed() >= batch_time {
            send(&mut batch)?;
            last_sent = Instant::now();
        }
    }
    send(&mut batch)
}

/// Ends at the first game that is missing, so a stopped run covers an unbroken range of deals.
fn collect<G>(
    simulation: &Simulation<G>,
    receivers: &[Receiver<Batch>],
    mut observe: impl FnMut(DealNumber, &[Score]) -> io::Result<()>,
) -> Result<(), Error> {
    let players = simulation.entrants.len();
    let mut batches = vec![(Vec::new(), 0); receivers.len()];
    let deals = (0..simulation.games).map_while(|game| deal(simulation, game));
    for (deal, worker) in deals.zip((0..receivers.len()).cycle()) {
        let (batch, read) = &mut batches[worker];
        while *read == batch.len() {
            let Ok(next) = receivers[worker].recv() else { return Ok(()) };
            (*batch, *read) = (next?, 0);
        }
        observe(deal, &batch[*read..][..players])?;
        *read += players;
    }
    Ok(())
}
