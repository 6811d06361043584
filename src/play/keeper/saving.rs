//! Getting the games in memory into storage, and knowing why when they are not.

use jiff::{SignedDuration, Timestamp};

use super::Keeper;
use super::open::OpenGame;
use crate::play::merge;
use crate::play::storage::{Reader, StorageError, Writer};
use crate::play::summary::GameId;

/// How long after a move an unfinished game is flushed. A flush waits for the disk, and slows the
/// next move too, so it is left for a pause in play.
const PAUSE: SignedDuration = SignedDuration::from_secs(10);

impl Keeper {
    /// What was wrong with storage when it was last tried.
    pub fn trouble(&self) -> Option<&StorageError> {
        self.trouble.as_ref()
    }

    /// How many games have moves or marks that storage lacks.
    pub fn unsaved_games(&self) -> usize {
        self.open.iter().filter(|open| !open.saved).count()
    }

    /// Finds out whether storage can be written to, without waiting for a game to save.
    pub fn probe(&mut self) {
        self.trouble = self.write(|_| Ok::<_, StorageError>(())).err();
    }

    /// Tries again whatever has failed, so that [`Self::trouble`] is true now.
    pub fn retry(&mut self) {
        if self.unsaved_games() > 0 {
            self.save_waiting();
        } else if self.trouble.is_some() {
            self.probe();
        }
        if self.trouble.is_none() {
            // No game is at stake, so this is tried again without a word.
            let _ = self.save_learning();
        }
    }

    /// Does what is due. The host calls this every second or so.
    pub fn tick(&mut self) {
        self.retry();
        if self.flush_due.is_some_and(|due| due <= self.clock.now()) {
            // A flush that fails stays due.
            let _ = self.flush();
        }
    }

    pub fn flush(&mut self) -> Result<(), StorageError> {
        self.flush_due = Some(Timestamp::MIN);
        self.storage.flush()?;
        self.flush_due = None;
        Ok(())
    }

    /// Saves the games that wait for it, until one fails.
    pub(super) fn save_waiting(&mut self) {
        while let Some(index) = self.open.iter().position(|open| !open.saved) {
            if self.save(index, Overtaken::KeepBoth).is_err() {
                break;
            }
        }
    }

    /// Returns false if the game gave way.
    pub(super) fn save(&mut self, index: usize, overtaken: Overtaken) -> Result<bool, StorageError> {
        let open = &self.open[index];
        let saved = self.storage.write().and_then(|mut writer| {
            let id = store(&mut *writer, open, overtaken)?;
            writer.commit().map(|()| id)
        });
        self.note_write(saved.as_ref().err());
        let Some(id) = saved? else { return Ok(false) };
        self.open[index].mark_saved(id);
        if self.open[index].game.summary().outcome.finished {
            let _ = self.flush();
        }
        Ok(true)
    }

    pub(super) fn read<T>(
        &mut self,
        query: impl FnOnce(&dyn Reader) -> Result<T, StorageError>,
    ) -> Result<T, StorageError> {
        self.flush_due.get_or_insert(Timestamp::MIN);
        let answer = self.storage.read().and_then(|reader| query(&*reader));
        answer.inspect_err(|trouble| self.trouble = Some(trouble.clone()))
    }

    /// Makes a change, whole or not at all.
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

    fn note_write(&mut self, trouble: Option<&StorageError>) {
        self.trouble = trouble.cloned();
        // After a failure, a flush may free the room that was lacking.
        let wait = if trouble.is_some() { SignedDuration::ZERO } else { PAUSE };
        self.flush_due = self.clock.now().checked_add(wait).ok();
    }
}

/// What to do with moves that were made while another program moved the same game on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Overtaken {
    GiveWay,
    /// They become a game of their own.
    KeepBoth,
}

/// Returns the game's ID, unless it gave way.
fn store(writer: &mut dyn Writer, open: &OpenGame, overtaken: Overtaken) -> Result<Option<GameId>, StorageError> {
    if let Some(last_save) = open.stored
        && let Some(stored) = writer.summary(last_save.id)?
        && stored.has_same_start(open.game.summary())
    {
        if stored.moves == last_save.moves {
            merge::extend(writer, last_save.id, &stored, last_save.cards, &open.game)?;
            return Ok(Some(last_save.id));
        }
        if overtaken == Overtaken::GiveWay {
            return Ok(None);
        }
    }
    merge::merge(writer, &open.game).map(|(id, _)| Some(id))
}
