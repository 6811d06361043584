//! The findings of reviews, the drills of practice, and completed lessons. What cannot be saved yet waits in memory.
//!
//! This file only stores the records. The `learning` module decides what they mean.

use std::cmp::Reverse;

use jiff::Timestamp;

use super::access::StorageAccess;
use crate::history::storage::{Drill, Filter, Findings, Practice, StorageError, Writer};
use crate::history::summary::Summary;

/// The records that the storage does not have yet.
#[derive(Default)]
pub(super) struct UnsavedRecords {
    findings: Vec<(Summary, Findings)>,
    pub(super) practice: Practice,
}

impl UnsavedRecords {
    pub(super) fn is_empty(&self) -> bool {
        self.findings.is_empty() && self.practice.is_empty()
    }

    fn write_to(&self, writer: &mut dyn Writer) -> Result<(), StorageError> {
        for (game, findings) in &self.findings {
            // The storage may have been replaced since the review, or may not have the game's last moves.
            let stored = writer.summary(findings.game)?;
            if stored.is_some_and(|stored| stored.has_same_start(game) && stored.moves == game.moves) {
                writer.put_findings(findings)?;
            }
        }
        for drill in &self.practice.drills {
            writer.put_drill(drill)?;
        }
        for name in &self.practice.lessons_done {
            writer.put_lesson_done(name)?;
        }
        Ok(())
    }
}

/// The stored records and the unsaved records, seen as one collection.
pub(crate) struct LearningRecords<'a> {
    pub(super) storage: &'a mut StorageAccess,
    pub(super) unsaved: &'a mut UnsavedRecords,
    /// A game with a later date is from a wrong clock, and counts as older than all others.
    pub(super) latest_true_date: Timestamp,
}

impl LearningRecords<'_> {
    /// The findings for the games that match `filter`, each with the time of the game's last move. The latest game
    /// comes first.
    pub(crate) fn findings(
        &mut self,
        coach_version: u32,
        filter: &Filter,
    ) -> Result<Vec<(Timestamp, Findings)>, StorageError> {
        // The sort keeps the order of equal items, so unsaved findings come first and replace stored ones.
        let unsaved = self.unsaved.findings.iter().filter(|(game, _)| filter.matches(game));
        let mut all: Vec<_> = unsaved.map(|(game, findings)| (game.played, findings.clone())).collect();
        all.extend(self.storage.read(|reader| reader.findings(coach_version, filter))?);
        let limit = self.latest_true_date;
        all.sort_by_key(|(played, findings)| Reverse((*played <= limit, *played, findings.game)));
        all.dedup_by_key(|(_, findings)| findings.game);
        Ok(all)
    }

    /// Every drill and every completed lesson, sorted by name.
    pub(crate) fn practice(&mut self) -> Result<Practice, StorageError> {
        let (mut drills, mut lessons_done) =
            self.storage.read(|reader| Ok((reader.drills()?, reader.lessons_done()?)))?;
        let unsaved = &self.unsaved.practice;
        drills.retain(|drill| unsaved.drills.iter().all(|newer| newer.position != drill.position));
        drills.extend(unsaved.drills.iter().cloned());
        drills.sort_unstable_by(|a, b| a.position.cmp(&b.position));
        lessons_done.extend(unsaved.lessons_done.iter().cloned());
        lessons_done.sort_unstable();
        lessons_done.dedup();
        Ok(Practice { drills, lessons_done })
    }

    /// The person's practice. If the storage cannot be read, only the unsaved part is returned, so that practice can go
    /// on.
    pub(crate) fn practice_so_far(&mut self) -> Practice {
        self.practice().unwrap_or_else(|_| self.unsaved.practice.clone())
    }

    /// Saves the findings of a review of `game`. After an error they wait in memory.
    pub(crate) fn save_findings(&mut self, game: &Summary, findings: Findings) -> Result<(), StorageError> {
        self.unsaved.findings.retain(|(_, older)| older.game != findings.game);
        self.unsaved.findings.push((game.clone(), findings));
        self.save_unsaved()
    }

    /// Saves a drill in place of any other drill for its position. After an error it waits in memory, and
    /// [`GameStore::storage_error`](super::GameStore::storage_error) gives the cause.
    pub(crate) fn save_drill(&mut self, drill: Drill) {
        self.unsaved.practice.drills.retain(|older| older.position != drill.position);
        self.unsaved.practice.drills.push(drill);
        let _ = self.save_unsaved();
    }

    /// Saves that a lesson has been completed. An error is handled as in [`Self::save_drill`].
    pub(crate) fn save_lesson_done(&mut self, name: &str) {
        self.unsaved.practice.lessons_done.retain(|other| other != name);
        self.unsaved.practice.lessons_done.push(name.into());
        let _ = self.save_unsaved();
    }

    /// Writes all the waiting records in one transaction.
    pub(super) fn save_unsaved(&mut self) -> Result<(), StorageError> {
        if !self.unsaved.is_empty() {
            self.storage.write(|writer| self.unsaved.write_to(writer))?;
            *self.unsaved = UnsavedRecords::default();
        }
        Ok(())
    }
}
