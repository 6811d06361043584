//! The games in play. Each move is saved before anyone sees its result. If saving fails, play goes on, and the game
//! waits in memory until it can be saved.

mod access;
mod learning_records;
mod open;
mod saving;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use self::access::StorageAccess;
use self::learning_records::{LearningRecords, UnsavedRecords};
pub use self::open::Snapshot;
use self::open::{OpenGame, OpenGames};
use self::saving::{OnConflict, SaveResult};
use super::challenge::Challenge;
use super::clock::Clock;
use super::deals;
use super::error::Error;
use super::saved_game::{HelpKind, SavedGame};
use super::session::{RecordedMove, Session};
use super::storage::{Filter, Order, Practice, Reader, Repair, Storage, StorageError, Writer};
use super::summary::{GameId, GameKey, Marks, Summary};
use crate::cards::{DealNumber, Dice};

/// How many games may wait to be saved. An unsaved game is never dropped, so beyond this number no game can begin.
const MAX_UNSAVED: usize = 10_000;

/// Begins games, plays their moves and saves them. Other modules list, rank, import and review the games.
pub struct GameStore {
    storage: StorageAccess,
    clock: Arc<dyn Clock>,
    dice: Dice,
    open: OpenGames,
    unsaved_records: UnsavedRecords,
    notice: Option<String>,
}

/// What the store has from its front end.
impl GameStore {
    /// `seed` must differ from run to run, because random deals come from it.
    pub fn new(storage: Box<dyn Storage>, clock: Arc<dyn Clock>, seed: u64) -> Self {
        Self {
            storage: StorageAccess::new(storage),
            clock,
            dice: Dice::from_seed(seed),
            open: OpenGames::default(),
            unsaved_records: UnsavedRecords::default(),
            notice: None,
        }
    }

    pub fn clock(&self) -> &Arc<dyn Clock> {
        &self.clock
    }

    /// A new random deal number.
    pub fn fresh_deal(&mut self) -> DealNumber {
        deals::fresh(&mut self.dice)
    }

    /// New random dice, for slow work that must not hold the store's lock.
    pub fn fresh_dice(&mut self) -> Dice {
        Dice::from_seed(self.fresh_deal().get())
    }
}

/// Playing.
impl GameStore {
    /// Adds a new game, and marks it as the daily game or as a repeat where that applies. It is saved from its first
    /// move or hint on.
    pub fn begin(&mut self, session: Session, help: Option<HelpKind>) -> Result<Snapshot, Error> {
        if self.unsaved_games() >= MAX_UNSAVED {
            return Err(Error::TooManyUnsaved(MAX_UNSAVED));
        }
        let mut game = SavedGame::new(session, self.clock.now());
        game.summary.marks = Marks {
            daily: deals::is_open_daily(&game.summary.deal, &*self.clock),
            repeat: self.was_tried_before(&game.summary),
            ..Marks::default()
        };
        if let Some(help) = help {
            game.mark_helped(help);
        }
        let ticket = self.open.new_ticket(&mut self.dice);
        let index = self.open.push(OpenGame::unsaved(ticket, game));
        // The person should learn before the first move if games cannot be saved.
        self.save_or_check_writable();
        Ok(self.open.0[index].snapshot())
    }

    /// The game as it is now, with any moves that another program has added.
    pub fn game(&mut self, key: GameKey) -> Result<Snapshot, Error> {
        let index = self.open_latest(key)?;
        Ok(self.open.0[index].snapshot())
    }

    /// The game as it is now, with the record of all its moves.
    pub fn whole_game(&mut self, key: GameKey) -> Result<&SavedGame, Error> {
        let index = self.open_latest(key)?;
        Ok(&self.open.0[index].game)
    }

    /// Makes the person's move, but only if the game still has exactly `moves_seen` moves.
    ///
    /// So a move that is sent twice, or from an old page or a second terminal, plays nothing.
    pub fn play(&mut self, key: GameKey, moves_seen: usize, choice: RecordedMove) -> Result<Snapshot, Error> {
        // Saving checks for other programs' moves, so a game that looks up to date need not be read first.
        let looks_up_to_date =
            |open: &OpenGame| open.has_key(key) && open.saved && open.game.summary().moves == moves_seen;
        let index = match self.open.0.iter().rposition(looks_up_to_date) {
            Some(index) => index,
            None => self.open_unchanged(key, moves_seen)?,
        };
        self.update_repeat_mark(index);
        let open = &mut self.open.0[index];
        open.game.play(choice, self.clock.now())?;
        // A game that was begun before its day counts if it is played on that day.
        open.game.summary.marks.daily |= deals::is_open_daily(&open.game.summary.deal, &*self.clock);
        let was_saved = open.saved;
        open.mark_changed();
        // The person has not seen this move's result. If all earlier moves are saved, giving it up loses nothing.
        if was_saved
            && !open.saved
            && saving::save(&mut self.storage, open, OnConflict::GiveUp) == Ok(SaveResult::ChangedElsewhere)
        {
            let outdated = self.open.0.remove(index);
            return Err(Error::ChangedElsewhere(outdated.key()));
        }
        Ok(self.save_and_snapshot(index))
    }

    /// Marks the game as helped. Call this before showing any advice on a game in play.
    pub fn mark_helped(&mut self, key: GameKey, moves_seen: usize, kind: HelpKind) -> Result<Snapshot, Error> {
        let index = self.open_unchanged(key, moves_seen)?;
        self.update_repeat_mark(index);
        let open = &mut self.open.0[index];
        let before = open.game.summary().clone();
        open.game.mark_helped(kind);
        if kind == HelpKind::Once && open.game.summary().is_empty() {
            open.game.mark_played(self.clock.now());
        }
        if *open.game.summary() != before {
            open.mark_changed();
        }
        Ok(self.save_and_snapshot(index))
    }

    /// Saves `challenge` with the game, in place of any earlier one. The caller has checked it with
    /// [`Challenge::replay`].
    pub fn accept_challenge(&mut self, key: GameKey, challenge: Challenge) -> Result<Snapshot, Error> {
        let index = self.open_latest(key)?;
        let open = &mut self.open.0[index];
        if open.game.summary().marks.challenge.as_ref() != Some(&challenge) {
            open.game.accept(challenge);
            open.mark_changed();
        }
        Ok(self.save_and_snapshot(index))
    }

    /// Decides again whether an empty game is a repeat, because its deal may have been played since it was begun.
    fn update_repeat_mark(&mut self, index: usize) {
        let summary = self.open.0[index].game.summary();
        if summary.is_empty() {
            self.open.0[index].game.summary.marks.repeat = self.was_tried_before(&summary.clone());
        }
    }

    /// Whether the person has played the deal of `game` before. If the storage cannot be read, only unsaved games count.
    fn was_tried_before(&mut self, game: &Summary) -> bool {
        let tries = Filter::own_tries(game.kind.name(), &game.deal);
        let stored = self.read(|reader| reader.find(&tries, Order::FirstStarted, 1)).unwrap_or_default();
        !stored.is_empty() || self.open.0.iter().any(|open| !open.saved && tries.matches(open.game.summary()))
    }

    /// Opens a game like [`Self::open_latest`], but fails if its number of moves is not `moves_seen`.
    fn open_unchanged(&mut self, key: GameKey, moves_seen: usize) -> Result<usize, Error> {
        let index = self.open_latest(key)?;
        let open = &self.open.0[index];
        if open.game.summary().moves == moves_seen { Ok(index) } else { Err(Error::ChangedElsewhere(open.key())) }
    }

    /// Brings the latest state of a game into memory, and returns its index in the list of open games.
    fn open_latest(&mut self, key: GameKey) -> Result<usize, Error> {
        self.save_waiting_games();
        let open = match (self.open.remove(key), key) {
            (Some(open), _) => self.refresh(open, key)?,
            (None, GameKey::Id(id)) => self.load(id)?,
            (None, GameKey::Ticket(_) | GameKey::New(..)) => return Err(Error::NoSuchGame(key)),
        };
        Ok(self.open.push(open))
    }

    /// Returns the game with any changes that other programs have stored. If the storage cannot be read, the game in
    /// memory is returned as it is.
    fn refresh(&mut self, open: OpenGame, asked_as: GameKey) -> Result<OpenGame, Error> {
        let (GameKey::Id(id), true) = (open.key(), open.saved) else { return Ok(open) };
        let Ok((stored, last_id)) = self.read(|reader| Ok((reader.summary(id)?, reader.last_id()?))) else {
            return Ok(open);
        };
        let in_memory = open.game.summary();
        match stored {
            Some(stored) if stored == *in_memory => Ok(open),
            Some(stored) if stored.has_same_start(in_memory) => match self.read_game(id) {
                Ok(newer) => Ok(OpenGame::loaded(open.ticket, newer, id)),
                Err(_) => Ok(open),
            },
            // Another program has deleted the game.
            None if id <= last_id && asked_as == GameKey::Id(id) => Err(Error::NoSuchGame(asked_as)),
            // The storage has been replaced, so the ID now belongs to another game or to none.
            _ if in_memory.outcome.finished && asked_as == GameKey::Id(id) => self.load(id),
            // The new storage does not have the game that the person is playing, so it is saved again.
            _ => Ok(OpenGame::unsaved(open.ticket, open.game)),
        }
    }

    fn load(&mut self, id: GameId) -> Result<OpenGame, Error> {
        let game = self.read_game(id)?;
        Ok(OpenGame::loaded(self.open.new_ticket(&mut self.dice), game, id))
    }
}

/// Deleting. The front end asks the person first.
impl GameStore {
    /// Deletes one game, whether it is saved or not. A damaged game can be deleted too.
    pub fn delete(&mut self, key: GameKey) -> Result<(), Error> {
        let in_memory = self.open.0.iter().rfind(|open| open.has_key(key)).map(OpenGame::key);
        match in_memory.unwrap_or(key) {
            GameKey::Id(id) => {
                let was_stored = self.storage.write(|writer| {
                    let is_stored = writer.summary(id)?.is_some();
                    writer.delete(id)?;
                    Ok(is_stored)
                })?;
                if !was_stored && in_memory.is_none() {
                    return Err(Error::NoSuchGame(key));
                }
            }
            _ if in_memory.is_none() => return Err(Error::NoSuchGame(key)),
            _ => {}
        }
        self.open.remove(key);
        Ok(())
    }

    /// Deletes every game, review, drill and completed lesson, whether it is saved or not.
    pub fn delete_everything(&mut self) -> Result<(), StorageError> {
        match self.storage.write(|writer| writer.delete_everything()) {
            Ok(()) | Err(StorageError::TurnedOff(_)) => {}
            Err(error) => return Err(error),
        }
        self.open = OpenGames::default();
        self.unsaved_records = UnsavedRecords::default();
        Ok(())
    }
}

/// Saving, and trying again.
impl GameStore {
    /// What was wrong with the storage when it was last tried.
    pub fn storage_error(&self) -> Option<&StorageError> {
        self.storage.error.as_ref()
    }

    /// How many games have moves or marks that the storage does not have.
    pub fn unsaved_games(&self) -> usize {
        self.open.unsaved_count()
    }

    /// The drills and completed lessons that the storage does not have.
    pub fn unsaved_practice(&self) -> &Practice {
        &self.unsaved_records.practice
    }

    /// Returns, once, the news that the storage was damaged and has been repaired.
    pub fn take_repair(&mut self) -> Option<Repair> {
        self.storage.take_repair()
    }

    /// Leaves a `message` about damage for the next page that the person opens.
    pub(crate) fn leave_notice(&mut self, message: String) {
        self.notice = Some(message);
    }

    /// Returns, once, the news of a repair, or else the message of [`Self::leave_notice`].
    pub(crate) fn take_notice(&mut self) -> Option<String> {
        self.take_repair().map(|repair| repair.message).or_else(|| self.notice.take())
    }

    /// Saves whatever waits, or else tries an empty write. Then [`Self::storage_error`] tells whether saving works.
    pub fn save_or_check_writable(&mut self) {
        if self.unsaved_games() == 0 && self.unsaved_records.is_empty() {
            let _ = self.storage.write(|_| Ok(()));
        }
        self.save_waiting_games();
        if self.unsaved_games() == 0 {
            let _ = self.learning_records().save_unsaved();
        }
    }

    /// Tries again if the storage has failed, so that [`Self::storage_error`] is up to date.
    pub fn retry(&mut self) {
        if self.storage.error.is_some() || self.unsaved_games() > 0 || !self.unsaved_records.is_empty() {
            self.save_or_check_writable();
        }
    }

    /// Saves the unsaved games, oldest first, and stops at the first failure.
    fn save_waiting_games(&mut self) {
        for open in self.open.0.iter_mut().filter(|open| !open.saved) {
            if saving::save(&mut self.storage, open, OnConflict::KeepBoth).is_err() {
                break;
            }
        }
    }

    fn save_and_snapshot(&mut self, index: usize) -> Snapshot {
        self.save_waiting_games();
        self.open.0[index].snapshot()
    }
}

/// Access for the modules that build on the store.
impl GameStore {
    /// Runs `query` on the stored games. It does not see unsaved moves.
    pub(crate) fn read<T>(
        &mut self,
        query: impl Fn(&dyn Reader) -> Result<T, StorageError>,
    ) -> Result<T, StorageError> {
        self.storage.read(query)
    }

    /// Makes a change in one transaction. If `change` fails, nothing is stored.
    pub(super) fn write<T>(
        &mut self,
        change: impl Fn(&mut dyn Writer) -> Result<T, StorageError>,
    ) -> Result<T, StorageError> {
        self.storage.write(change)
    }

    /// Replays a stored game without adding it to the games in memory.
    pub(crate) fn read_game(&mut self, id: GameId) -> Result<SavedGame, Error> {
        let stored = self.read(|reader| match reader.summary(id)? {
            Some(summary) => Ok(Some((summary, reader.log(id)?))),
            None => Ok(None),
        })?;
        let (summary, log) = stored.ok_or(Error::NoSuchGame(GameKey::Id(id)))?;
        SavedGame::replay(summary, &log).map_err(|cause| Error::Damaged(id, cause))
    }

    pub(super) fn open_games(&self) -> impl DoubleEndedIterator<Item = &OpenGame> {
        self.open.0.iter()
    }

    pub(crate) fn learning_records(&mut self) -> LearningRecords<'_> {
        LearningRecords {
            storage: &mut self.storage,
            unsaved: &mut self.unsaved_records,
            latest_true_date: self.clock.latest_true_date(),
        }
    }
}

/// A store that several threads use.
#[derive(Clone)]
pub struct SharedStore(Arc<Mutex<GameStore>>);

impl SharedStore {
    pub fn lock(&self) -> MutexGuard<'_, GameStore> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl From<GameStore> for SharedStore {
    fn from(store: GameStore) -> Self {
        Self(Arc::new(Mutex::new(store)))
    }
}
