//! Reading and writing a storage, while remembering its latest error and when to flush it.

use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};

use crate::history::clock::Clock;
use crate::history::storage::{Reader, Storage, StorageError, Writer};

/// How long after a move an unfinished game is flushed. A flush waits for the disk and slows the next move, so it
/// is left for a pause in play.
const FLUSH_DELAY: SignedDuration = SignedDuration::from_secs(10);

pub(super) struct StorageAccess {
    storage: Box<dyn Storage>,
    clock: Arc<dyn Clock>,
    /// What was wrong with the storage when it was last tried.
    pub(super) error: Option<StorageError>,
    /// When to flush. It is `None` if the storage has not been used since the last flush.
    flush_due: Option<Timestamp>,
}

impl StorageAccess {
    pub(super) fn new(storage: Box<dyn Storage>, clock: Arc<dyn Clock>) -> Self {
        Self { storage, clock, error: None, flush_due: None }
    }

    /// Runs `query` on the stored games, and remembers the error if it fails.
    pub(super) fn read<T>(
        &mut self,
        query: impl FnOnce(&dyn Reader) -> Result<T, StorageError>,
    ) -> Result<T, StorageError> {
        self.flush_due.get_or_insert(Timestamp::MIN);
        let answer = self.storage.read().and_then(|reader| query(&*reader));
        if let Err(error) = &answer {
            self.error = Some(error.clone());
        }
        answer
    }

    /// Makes a change in one transaction. If `change` fails, nothing is stored.
    pub(super) fn write<T, E: From<StorageError>>(
        &mut self,
        change: impl FnOnce(&mut dyn Writer) -> Result<T, E>,
    ) -> Result<T, E> {
        self.flush_due.get_or_insert(Timestamp::MIN);
        let mut writer = self.storage.write()?;
        let result = change(&mut *writer)?;
        writer.commit()?;
        Ok(result)
    }

    /// Writes a game's moves like [`Self::write`], remembers whether that worked, and plans the next flush.
    pub(super) fn write_moves<T>(
        &mut self,
        change: impl FnOnce(&mut dyn Writer) -> Result<T, StorageError>,
    ) -> Result<T, StorageError> {
        let result = self.write(change);
        self.error = result.as_ref().err().cloned();
        // After a failure, a flush may free the disk space that was missing.
        let delay = if result.is_err() { SignedDuration::ZERO } else { FLUSH_DELAY };
        self.flush_due = self.clock.now().checked_add(delay).ok();
        result
    }

    pub(super) fn is_flush_due(&self) -> bool {
        self.flush_due.is_some_and(|due| due <= self.clock.now())
    }

    /// Flushes the storage. If that fails, the flush stays due.
    pub(super) fn flush(&mut self) -> Result<(), StorageError> {
        self.flush_due = Some(Timestamp::MIN);
        self.storage.flush()?;
        self.flush_due = None;
        Ok(())
    }
}
