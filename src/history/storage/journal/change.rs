//! A change to a journal, which is made in memory at once and written as one line on commit.

use std::collections::BTreeMap;
use std::hash::Hash;

use jiff::Timestamp;
use rustc_hash::FxHashSet;

use super::contents::Contents;
use super::format::{GameEdit, JournalLine};
use super::{Journal, JournalFile};
use crate::history::storage::{Drill, Filter, Findings, Log, Order, Reader, StorageError, Totals, Writer};
use crate::history::summary::{GameId, Summary};

/// A transaction on a journal. A reader is a transaction that changes nothing.
pub(super) struct Change<'a, F> {
    journal: &'a mut Journal<F>,
    /// What the commit will write. The games are already in the journal's memory, but the rest is only here.
    unwritten: JournalLine,
    /// The earlier state of each changed game, for undoing the change. A new game has `None`.
    undo: Vec<(GameId, Option<(Summary, Log)>)>,
    last_id_before: GameId,
}

impl<'a, F> Change<'a, F> {
    pub(super) fn new(journal: &'a mut Journal<F>) -> Self {
        let last_id_before = journal.contents.games.last_id;
        Self { journal, unwritten: JournalLine::default(), undo: Vec::new(), last_id_before }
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
        if self.unwritten.last_id.is_some() {
            // Deleting everything is undone by reading the file again.
            self.journal.contents = Contents::default();
        } else if !self.undo.is_empty() {
            let games = &mut self.journal.contents.games;
            for (id, before) in self.undo.drain(..).rev() {
                games.remove(id);
                if let Some((summary, log)) = before {
                    games.put(id, summary, &log);
                }
            }
            games.last_id = self.last_id_before;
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

    fn lessons_done(&self) -> Result<Vec<String>, StorageError> {
        let all = self.journal.contents.lessons_done.iter().chain(&self.unwritten.lessons_done);
        Ok(last_of_each(all, |name| name).into_iter().cloned().collect())
    }

    fn last_id(&self) -> Result<GameId, StorageError> {
        Ok(self.journal.contents.games.last_id)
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
        let id = self.journal.contents.games.last_id + 1;
        self.put(id, summary, log);
        Ok(id)
    }

    fn update(&mut self, id: GameId, summary: &Summary, more: &Log) -> Result<(), StorageError> {
        if self.journal.contents.games.get(id).is_some() {
            self.put(id, summary, more);
        }
        Ok(())
    }

    fn delete(&mut self, id: GameId) -> Result<(), StorageError> {
        let games = &mut self.journal.contents.games;
        self.undo.push((id, games.get(id).cloned()));
        games.remove(id);
        self.unwritten.deleted.push(id);
        Ok(())
    }

    /// Empties the contents, so that the commit writes from the start of the file and leaves nothing of it.
    fn delete_everything(&mut self) -> Result<(), StorageError> {
        let last_id = self.journal.contents.games.last_id;
        self.journal.contents = Contents::default();
        self.journal.contents.games.last_id = last_id;
        self.unwritten = JournalLine { last_id: Some(last_id.try_into().unwrap_or(0)), ..JournalLine::default() };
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

    fn put_lesson_done(&mut self, name: &str) -> Result<(), StorageError> {
        self.unwritten.lessons_done.push(name.into());
        Ok(())
    }

    fn commit(mut self: Box<Self>) -> Result<(), StorageError> {
        if !self.unwritten.is_empty() {
            let written = self.journal.append(&mut self.unwritten);
            written.map_err(|why| StorageError::Write { place: F::PLACE.into(), why })?;
            self.undo.clear();
            self.journal.contents.add_all_but_games(std::mem::take(&mut self.unwritten));
        }
        Ok(())
    }
}
