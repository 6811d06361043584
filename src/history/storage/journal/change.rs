//! A change to a journal, which is made in memory at once and written as one line on commit.

use std::collections::BTreeMap;
use std::hash::Hash;

use jiff::Timestamp;
use rustc_hash::FxHashSet;

use super::format::{GameEdit, JournalLine};
use super::{Journal, JournalFile};
use crate::history::storage::{Drill, Filter, Findings, Log, Order, Reader, StorageError, Totals, Writer};
use crate::history::summary::{GameId, Summary};

/// A transaction on a journal. A reader is a transaction that changes nothing.
pub(super) struct Change<'a, F> {
    journal: &'a mut Journal<F>,
    /// What the commit will write. The games are already in the journal's memory, but findings and drills are only here.
    unwritten: JournalLine,
    /// The earlier state of each changed game, for undoing the change. A new game has `None`.
    undo: Vec<(GameId, Option<(Summary, Log)>)>,
}

impl<'a, F> Change<'a, F> {
    pub(super) fn new(journal: &'a mut Journal<F>) -> Self {
        Self { journal, unwritten: JournalLine::default(), undo: Vec::new() }
    }

    /// Adds or updates a game in memory, and notes how to write the edit and how to undo it.
    fn put(&mut self, id: GameId, summary: &Summary, more: &Log) {
        let games = &mut self.journal.contents.games;
        self.undo.push((id, games.get(id).cloned()));
        games.put(id, summary.clone(), more);
        self.unwritten.games.push(GameEdit::new(id, summary, more));
    }
}

/// Undoes whatever has not been committed.
impl<F> Drop for Change<'_, F> {
    fn drop(&mut self) {
        for (id, before) in self.undo.drain(..).rev() {
            self.journal.contents.games.restore(id, before);
        }
    }
}

impl<F> Reader for Change<'_, F> {
    fn find(&self, filter: &Filter, order: Order, limit: usize) -> Result<Vec<GameId>, StorageError> {
        Ok(self.journal.contents.games.find(filter, order, limit))
    }

    fn totals(&self, filter: &Filter) -> Result<Totals, StorageError> {
        Ok(self.journal.contents.games.totals(filter))
    }

    fn score_counts(&self, filter: &Filter) -> Result<BTreeMap<i64, i64>, StorageError> {
        Ok(self.journal.contents.games.score_counts(filter))
    }

    fn summary(&self, id: GameId) -> Result<Option<Summary>, StorageError> {
        Ok(self.journal.contents.games.get(id).map(|(summary, _)| summary.clone()))
    }

    fn log(&self, id: GameId) -> Result<Log, StorageError> {
        Ok(self.journal.contents.games.get(id).map(|(_, log)| log.clone()).unwrap_or_default())
    }

    fn findings(&self, coach: u32, filter: &Filter) -> Result<Vec<(Timestamp, Findings)>, StorageError> {
        let contents = &self.journal.contents;
        let all = contents.findings.iter().chain(&self.unwritten.findings).filter(|findings| findings.coach == coach);
        let with_time = |findings: &Findings| {
            let (game, _) = contents.games.get(findings.game)?;
            filter.matches(game).then(|| (game.played, findings.clone()))
        };
        Ok(last_of_each(all, |findings| findings.game).into_iter().filter_map(with_time).collect())
    }

    fn drills(&self) -> Result<Vec<Drill>, StorageError> {
        let all = self.journal.contents.drills.iter().chain(&self.unwritten.drills);
        Ok(last_of_each(all, |drill| &drill.position).into_iter().cloned().collect())
    }
}

/// For each key, the last of the items that have it.
fn last_of_each<'a, T, K: Eq + Hash>(
    items: impl DoubleEndedIterator<Item = &'a T>,
    key: impl Fn(&'a T) -> K,
) -> Vec<&'a T> {
    let mut seen_keys = FxHashSet::default();
    let mut last_items = Vec::new();
    for item in items.rev() {
        if seen_keys.insert(key(item)) {
            last_items.push(item);
        }
    }
    last_items
}

impl<F: JournalFile> Writer for Change<'_, F> {
    fn add(&mut self, summary: &Summary, log: &Log) -> Result<GameId, StorageError> {
        let id = self.journal.contents.games.next_id();
        self.put(id, summary, log);
        Ok(id)
    }

    fn update(&mut self, id: GameId, summary: &Summary, more: &Log) -> Result<(), StorageError> {
        if self.journal.contents.games.get(id).is_some() {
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
            self.journal.contents.findings.append(&mut self.unwritten.findings);
            self.journal.contents.drills.append(&mut self.unwritten.drills);
        }
        Ok(())
    }
}
