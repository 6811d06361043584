//! A change to a journal, which is made in memory at once and written as one line on commit.

use std::collections::BTreeMap;
use std::hash::Hash;

use jiff::Timestamp;
use rustc_hash::FxHashSet;

use super::format::{Edit, Line};
use super::{Journal, JournalFile};
use crate::history::storage::{Drill, Filter, Findings, Log, Order, Reader, StorageError, Totals, Writer};
use crate::history::summary::{GameId, Summary};

pub(super) struct Change<'a, F> {
    journal: &'a mut Journal<F>,
    /// What the file has not. Its games are in the journal's memory already, and the rest only here.
    unwritten: Line,
    /// Each of those games as it was before.
    undo: Vec<(GameId, Option<(Summary, Log)>)>,
}

impl<'a, F> Change<'a, F> {
    pub(super) fn new(journal: &'a mut Journal<F>) -> Self {
        Self { journal, unwritten: Line::default(), undo: Vec::new() }
    }

    fn put(&mut self, id: GameId, summary: &Summary, more: &Log) {
        let games = &mut self.journal.seen.games;
        self.undo.push((id, games.get(id).cloned()));
        games.put(id, summary.clone(), more);
        self.unwritten.games.push(Edit::new(id, summary, more));
    }
}

impl<F> Drop for Change<'_, F> {
    fn drop(&mut self) {
        for (id, before) in self.undo.drain(..).rev() {
            self.journal.seen.games.restore(id, before);
        }
    }
}

impl<F> Reader for Change<'_, F> {
    fn find(&self, filter: &Filter, order: Order, limit: usize) -> Result<Vec<GameId>, StorageError> {
        Ok(self.journal.seen.games.find(filter, order, limit))
    }

    fn totals(&self, filter: &Filter) -> Result<Totals, StorageError> {
        Ok(self.journal.seen.games.totals(filter))
    }

    fn score_counts(&self, filter: &Filter) -> Result<BTreeMap<i64, i64>, StorageError> {
        Ok(self.journal.seen.games.score_counts(filter))
    }

    fn summary(&self, id: GameId) -> Result<Option<Summary>, StorageError> {
        Ok(self.journal.seen.games.get(id).map(|(summary, _)| summary.clone()))
    }

    fn log(&self, id: GameId) -> Result<Log, StorageError> {
        Ok(self.journal.seen.games.get(id).map(|(_, log)| log.clone()).unwrap_or_default())
    }

    fn findings(&self, coach: u32, filter: &Filter) -> Result<Vec<(Timestamp, Findings)>, StorageError> {
        let seen = &self.journal.seen;
        let all = seen.findings.iter().chain(&self.unwritten.findings).filter(|findings| findings.coach == coach);
        let dated = |findings: &Findings| {
            let (game, _) = seen.games.get(findings.game)?;
            filter.matches(game).then(|| (game.played, findings.clone()))
        };
        Ok(last_of_each(all, |findings| findings.game).filter_map(dated).collect())
    }

    fn drills(&self) -> Result<Vec<Drill>, StorageError> {
        let all = self.journal.seen.drills.iter().chain(&self.unwritten.drills);
        Ok(last_of_each(all, |drill| &drill.position).cloned().collect())
    }
}

/// A later item replaces an earlier one with the same key.
fn last_of_each<'a, T: 'a, K: Eq + Hash>(
    items: impl DoubleEndedIterator<Item = &'a T>,
    key: impl Fn(&'a T) -> K,
) -> impl Iterator<Item = &'a T> {
    let mut met = FxHashSet::default();
    items.rev().filter(move |&item| met.insert(key(item)))
}

impl<F: JournalFile> Writer for Change<'_, F> {
    fn add(&mut self, summary: &Summary, log: &Log) -> Result<GameId, StorageError> {
        let id = self.journal.seen.games.next_id();
        self.put(id, summary, log);
        Ok(id)
    }

    fn update(&mut self, id: GameId, summary: &Summary, more: &Log) -> Result<(), StorageError> {
        if self.journal.seen.games.get(id).is_some() {
            self.put(id, summary, more);
        }
        Ok(())
    }

    fn put_findings(&mut self, findings: &Findings) -> Result<(), StorageError> {
        self.unwritten.findings.push(findings.clone());
        Ok(())
    }

    fn put_drill(&mut self, drill: &Drill) -> Result<(), StorageError> {
        self.unwritten.drills.push(drill.clone());
        Ok(())
    }

    fn commit(mut self: Box<Self>) -> Result<(), StorageError> {
        if !self.unwritten.is_empty() {
            let written = self.journal.append(&self.unwritten);
            written.map_err(|why| StorageError::Write { place: F::PLACE.into(), why })?;
            self.undo.clear();
            self.journal.seen.findings.append(&mut self.unwritten.findings);
            self.journal.seen.drills.append(&mut self.unwritten.drills);
        }
        Ok(())
    }
}
