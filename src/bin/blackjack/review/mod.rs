//! Going through a game with the coach. `docs/history.md` defines every figure.

pub mod solitaire;
pub mod table;

use anyhow::Result;
use rayon::prelude::*;
use serde::Serialize;

use crate::advice::Grade;
use crate::session::{Engine, Kind, Record, Session, Step};

/// Positions analysed at a time: few enough to show progress, and to let another review have its turn.
const BATCH: usize = 16;

#[derive(Serialize)]
#[serde(tag = "game", rename_all = "lowercase")]
pub enum Review {
    Solitaire(solitaire::Review),
    Table(table::Review),
}

/// Reviews the moves made so far. `progress` is told how many are done, and of how many.
pub fn review(record: &Record, progress: impl FnMut(usize, usize)) -> Result<Review> {
    Ok(match record.kind {
        Kind::Solitaire => Review::Solitaire(solitaire::review(record, progress)?),
        Kind::Table(_) => Review::Table(table::review(record, progress)?),
    })
}

/// Replays a game, and gathers what `pick` makes of each step and of the game just before it.
fn decisions<T>(record: &Record, mut pick: impl FnMut(&Engine, Step) -> Option<T>) -> Result<Vec<T>> {
    let (mut session, mut picked) = (Session::new(record.kind, record.deal.clone())?, Vec::new());
    for &step in &record.moves {
        picked.extend(pick(session.engine(), step));
        session.apply(step)?;
    }
    Ok(picked)
}

fn judge_all<T: Sync, R: Send>(
    items: &[T],
    judge: impl Fn(&T) -> R + Sync,
    mut progress: impl FnMut(usize, usize),
) -> Vec<R> {
    let mut judged = Vec::with_capacity(items.len());
    for batch in items.chunks(BATCH) {
        judged.par_extend(batch.par_iter().map(&judge));
        progress(judged.len(), items.len());
    }
    judged
}

/// The three costliest of `moves`, costliest first, leaving out any that were best.
fn costliest<T>(moves: &[T], cost: impl Fn(&T) -> (f64, Grade)) -> Vec<&T> {
    let mut flawed: Vec<_> = moves.iter().filter(|each| cost(each).1 > Grade::Best).collect();
    flawed.sort_by(|a, b| cost(b).0.total_cmp(&cost(a).0));
    flawed.truncate(3);
    flawed
}

/// A sum that is 0 for no terms, where `Iterator::sum` gives -0.
fn sum(terms: impl Iterator<Item = f64>) -> f64 {
    terms.fold(0.0, |sum, term| sum + term)
}
