//! Spreading games over threads, and putting their results back in order.
//!
//! Of n workers, each plays every nth game and sends its scores down a short channel of its own.
//! Reading those in turn gives the games in order, and keeps memory flat.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::{Duration, Instant};
use std::{io, mem, thread};

use super::contender::{Halt, Limits};
use super::{Error, Score, Simulation};
use crate::cards::DealNumber;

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
    let over = AtomicBool::new(false);
    let limits = Limits { stop: [stop, &over], move_timeout: simulation.move_timeout };
    let workers = simulation.games.min(simulation.threads as u64) as usize;
    thread::scope(|scope| {
        let start = |worker| {
            let (sender, receiver) = mpsc::sync_channel(BATCHES_AHEAD);
            let deals = (worker as u64..simulation.games).step_by(workers).map_while(|game| deal(simulation, game));
            thread::Builder::new().spawn_scoped(scope, move || work(simulation, deals, limits, &sender))?;
            Ok(receiver)
        };
        let started: Result<Vec<_>, Error> = (0..workers).map(start).collect();
        let outcome = started.and_then(|receivers| collect(simulation, &receivers, observe));
        over.store(true, Ordering::Relaxed);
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
    sender: &SyncSender<Batch>,
) {
    let mut contenders: Vec<_> = simulation.entrants.iter().map(|entrant| (entrant.enter)()).collect();
    let (mut batch, mut last_sent, mut failure) = (Vec::new(), Instant::now(), None);
    for deal in deals {
        let whole_games = batch.len();
        let played =
            contenders.iter_mut().try_for_each(|play| play(&simulation.rules, deal, limits).map(|s| batch.push(s)));
        if let Err(halt) = played {
            batch.truncate(whole_games);
            failure = if let Halt::Failed(error) = halt { Some(error) } else { None };
            break;
        }
        if last_sent.elapsed() >= BATCH_TIME {
            if sender.send(Ok(mem::take(&mut batch))).is_err() {
                return;
            }
            last_sent = Instant::now();
        }
    }
    // Sending fails only when the run is over anyway.
    let _ = [Ok(batch)].into_iter().chain(failure.map(Err)).try_for_each(|last| sender.send(last));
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
