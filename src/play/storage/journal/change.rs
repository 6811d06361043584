//! A change to a journal, which is made in memory at once and written as one line on commit.

use std::collections::BTreeMap;

use super::format::{self, Edit};
use super::{Journal, JournalFile};
use crate::play::storage::{Filter, Log, Order, Reader, StorageError, Totals, Writer};
use crate::play::summary::{GameId, Summary};

pub(super) struct Change<'a, F> {
    journal: &'a mut Journal<F>,
    /// What the games in memory have, and the file has not.
    unwritten: Vec<Edit>,
    /// Each of those games as it was before.
    undo: Vec<(GameId, Option<(Summary, Log)>)>,
}

impl<'a, F> Change<'a, F> {
    pub(super) fn new(journal: &'a mut Journal<F>) -> Self {
        Self { journal, unwritten: Vec::new(), undo: Vec::new() }
    }

    fn put(&mut self, id: GameId, summary: &Summary, more: &Log) {
        let games = &mut self.journal.seen.games;
        self.undo.push((id, games.get(id).cloned()));
        games.put(id, summary.clone(), more);
        self.unwritten.push(Edit::new(id, summary, more));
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
        self.journal.seen.games.find(filter, order, limit)
    }

    fn totals(&self, filter: &Filter) -> Result<Totals, StorageError> {
        self.journal.seen.games.totals(filter)
    }

    fn score_counts(&self, filter: &Filter) -> Result<BTreeMap<i64, i64>, StorageError> {
        self.journal.seen.games.score_counts(filter)
    }

    fn summary(&self, id: GameId) -> Result<Option<Summary>, StorageError> {
        self.journal.seen.games.summary(id)
    }

    fn log(&self, id: GameId) -> Result<Log, StorageError> {
        self.journal.seen.games.log(id)
    }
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

    fn commit(mut self: Box<Self>) -> Result<(), StorageError> {
        if !self.unwritten.is_empty() {
            let written = self.journal.append(&format::write_change(&self.unwritten));
            written.map_err(|why| StorageError::Write { place: F::PLACE.into(), why })?;
            self.undo.clear();
        }
        Ok(())
    }
}
