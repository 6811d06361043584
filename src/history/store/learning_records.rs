//! The findings of reviews and the drills of practice. Records that cannot be saved yet wait in memory.
//!
//! This file only stores the records. The `learning` module decides what they mean.

use std::cmp::Reverse;

use jiff::Timestamp;

use super::access::StorageAccess;
use crate::history::storage::{Drill, Filter, Findings, StorageError, Writer};
use crate::history::summary::Summary;

/// The records that the storage does not have yet.
#[derive(Default)]
pub(super) struct UnsavedRecords {
    findings: Vec<(Summary, Findings)>,
    drills: Vec<Drill>,
}

impl UnsavedRecords {
    fn write_to(&self, writer: &mut dyn Writer) -> Result<(), StorageError> {
        for (game, findings) in &self.findings {
            // The storage may have been replaced since the review, or may not have the game's last moves.
            let stored = writer.summary(findings.game)?;
            if stored.is_some_and(|stored| stored.has_same_start(game) && stored.moves == game.moves) {
                writer.put_findings(findings)?;
            }
        }
        for drill in &self.drills {
            writer.put_drill(drill)?;
        }
        Ok(())
    }
}

/// The stored records and the unsaved records, seen as one collection.
pub(crate) struct LearningRecords<'a> {
    pub(super) storage: &'a mut StorageAccess,
    pub(super) unsaved: &'a mut UnsavedRecords,
}

impl LearningRecords<'_> {
    /// The findings for the games that match `filter`, each with the time of the game's last move. The latest game
    /// comes first.
    pub(crate) fn findings(
        &mut self,
        coach_version: u32,
        filter: &Filter,
    ) -> Result<Vec<(Timestamp, Findings)>, StorageError> {
        let mut all = self.storage.read(|reader| reader.findings(coach_version, filter))?;
        let unsaved = self.unsaved.findings.iter().filter(|(game, _)| filter.matches(game));
        all.extend(unsaved.map(|(game, findings)| (game.played, findings.clone())));
        all.sort_unstable_by_key(|(played, findings)| Reverse((*played, findings.game)));
        all.dedup_by_key(|(_, findings)| findings.game);
        Ok(all)
    }

    /// Every drill. If the storage cannot be read, only the unsaved drills are returned, so that practice can go on.
    pub(crate) fn drills(&mut self) -> Vec<Drill> {
        let mut drills = self.storage.read(|reader| reader.drills()).unwrap_or_default();
        drills.retain(|drill| self.unsaved.drills.iter().all(|newer| newer.position != drill.position));
        drills.extend(self.unsaved.drills.iter().cloned());
        drills
    }

    /// Saves the findings of a review of `game`. After an error they wait in memory.
    pub(crate) fn save_findings(&mut self, game: &Summary, findings: Findings) -> Result<(), StorageError> {
        self.unsaved.findings.push((game.clone(), findings));
        self.save_unsaved()
    }

    /// Saves a drill in place of any other drill for its position. After an error it waits in memory, and
    /// [`GameStore::storage_error`](super::GameStore::storage_error) gives the cause.
    pub(crate) fn save_drill(&mut self, drill: Drill) {
        self.unsaved.drills.retain(|older| older.position != drill.position);
        self.unsaved.drills.push(drill);
        self.storage.error = self.save_unsaved().err();
    }

    /// Writes all the waiting records in one transaction.
    pub(super) fn save_unsaved(&mut self) -> Result<(), StorageError> {
        if self.unsaved.findings.is_empty() && self.unsaved.drills.is_empty() {
            return Ok(());
        }
        self.storage.write(|writer| self.unsaved.write_to(writer))?;
        *self.unsaved = UnsavedRecords::default();
        Ok(())
    }
}
