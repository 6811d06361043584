//! Makes sure that the games in play get saved: in the background, when the program ends, and on Ctrl-C.

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

use blackjack::history::{GameStore, SharedStore, StorageError};
use blackjack::wording::count;

use super::interrupt::on_interrupt;
use super::{data_folder, rescue};
use crate::text::print_to_stderr;

/// How often the background thread calls [`GameStore::tick`].
const TICK_INTERVAL: Duration = Duration::from_millis(250);
/// How often a program that is ending tries a locked database again.
const LOCK_RETRY_INTERVAL: Duration = Duration::from_millis(50);
/// How long a program that ends normally waits for a locked database.
const EXIT_TIMEOUT: Duration = Duration::from_secs(10);
/// How long a program that was interrupted waits for a locked database.
const INTERRUPT_TIMEOUT: Duration = Duration::from_secs(1);

const NOT_SAVING_NOTICE: &str = "You can play, but games are not being saved. Saving will be tried again, and what is \
                                 unsaved at the end is set aside in that folder, if it can be written to.";

/// Owns a store, repeats its failed saves in the background, and warns the user while saving fails. Dropping the
/// saver makes a last try to save every game.
pub struct Saver(Arc<SaverState>);

/// What a [`Saver`] shares with its background thread and its interrupt handler.
struct SaverState {
    store: SharedStore,
    status: Mutex<SavingStatus>,
}

/// What the user was last told about saving.
#[derive(Clone, Copy, PartialEq, Eq)]
enum SavingStatus {
    /// As far as the user knows, games are being saved.
    Saving,
    /// The user has been warned that games are not being saved.
    Warned,
    /// The last try to save has been made, and nothing more is saved or reported.
    Closed,
}

impl Saver {
    /// Starts the thread that repeats failed saves, and makes an interrupt save the games before the program ends.
    pub fn start(store: GameStore) -> Result<Self> {
        let state = Arc::new(SaverState { store: store.into(), status: Mutex::new(SavingStatus::Saving) });
        let state_for_thread = Arc::clone(&state);
        thread::Builder::new().spawn(move || {
            loop {
                thread::sleep(TICK_INTERVAL);
                state_for_thread.run_and_report(GameStore::tick);
            }
        })?;
        let state_for_interrupt = Arc::clone(&state);
        on_interrupt(move || state_for_interrupt.close(INTERRUPT_TIMEOUT))?;
        Ok(Self(state))
    }

    /// Makes the last try to save the games of a store that was used without a saver. The caller must already have
    /// warned the user of any storage error so far.
    pub fn close_store(store: GameStore) {
        let status = if store.storage_error().is_some() { SavingStatus::Warned } else { SavingStatus::Saving };
        SaverState { store: store.into(), status: Mutex::new(status) }.close(EXIT_TIMEOUT);
    }

    /// The store whose games this saver looks after.
    pub fn store(&self) -> &SharedStore {
        &self.0.store
    }

    /// Prints a message now if saving has stopped working, or works again, since the last message.
    pub fn report_status_change(&self) {
        self.0.run_and_report(|_| {});
    }
}

impl Drop for Saver {
    /// Makes a last try to save every game, and waits up to [`EXIT_TIMEOUT`] if the database is locked.
    fn drop(&mut self) {
        self.0.close(EXIT_TIMEOUT);
    }
}

impl SaverState {
    /// Runs `work` on the store, and then tells the user if saving has stopped working or works again. Once the saver
    /// is closed, this does nothing.
    fn run_and_report(&self, work: impl FnOnce(&mut GameStore)) {
        let mut status = self.status.lock().unwrap_or_else(PoisonError::into_inner);
        if *status == SavingStatus::Closed {
            return;
        }
        let mut store = self.store.lock();
        work(&mut store);
        match (*status, store.storage_error()) {
            // A failed read says nothing about saving, and a user who turned saving off needs no warning.
            (_, Some(error)) if error.is_read_error() || matches!(error, StorageError::TurnedOff(_)) => {}
            (SavingStatus::Saving, Some(error)) => {
                print_to_stderr(&format!("warning: {error}. {NOT_SAVING_NOTICE}"));
                *status = SavingStatus::Warned;
            }
            (SavingStatus::Warned, None) => {
                print_to_stderr("Saving works again, and every move has been saved.");
                *status = SavingStatus::Saving;
            }
            _ => {}
        }
    }

    /// Makes the last try to get every game into the database file, waiting up to `timeout` if it is locked. Games
    /// that are still unsaved go to a rescue file, and the user is told where they are.
    fn close(&self, timeout: Duration) {
        let lock_error = self.save_when_unlocked(timeout);
        let mut status = self.status.lock().unwrap_or_else(PoisonError::into_inner);
        if *status == SavingStatus::Closed {
            return;
        }
        *status = SavingStatus::Closed;

        let mut store = self.store.lock();
        let saving_is_off = matches!(store.storage_error(), Some(StorageError::TurnedOff(_)));
        if store.unsaved_games() > 0 && !saving_is_off {
            let message = rescue_unsaved_games(&mut store);
            // A script's log gets only the first warning, which already said that the games would be set aside.
            if lock_error.is_some() || io::stderr().is_terminal() {
                print_to_stderr(&message);
            }
        } else if let Some(error) = lock_error {
            print_to_stderr(&format!(
                "Every move is saved, but {error}. Until that lets go, the latest are in its -wal file."
            ));
        }
    }

    /// Saves and flushes, and tries again for up to `timeout` while another program has locked the database. Returns
    /// the lock's error if the database is still locked then.
    fn save_when_unlocked(&self, timeout: Duration) -> Option<StorageError> {
        let deadline = Instant::now() + timeout;
        let mut lock_error = self.save_and_flush();
        // The short wait after an interrupt needs no message.
        if let Some(error) = &lock_error
            && timeout > INTERRUPT_TIMEOUT
        {
            print_to_stderr(&format!("Waiting up to {} seconds to save, because {error}.", timeout.as_secs()));
        }
        while lock_error.is_some() && Instant::now() < deadline {
            thread::sleep(LOCK_RETRY_INTERVAL);
            lock_error = self.save_and_flush();
        }
        lock_error
    }

    /// Tries once to save the unsaved games and flush the database. Returns an error only if another program's lock
    /// was the cause, because waiting helps with no other error.
    fn save_and_flush(&self) -> Option<StorageError> {
        let mut error = None;
        self.run_and_report(|store| {
            if store.unsaved_games() > 0 {
                // On a full disk, a flush may free the space that the save needs.
                let _ = store.flush();
                store.retry();
            }
            let flush_error = store.flush().err();
            let save_error = if store.unsaved_games() > 0 { store.storage_error().cloned() } else { None };
            error = save_error.or(flush_error);
        });
        error.filter(|error| matches!(error, StorageError::Locked(_)))
    }
}

/// Writes the unsaved games to a rescue file. Returns a message that says where they are, or why that failed too.
fn rescue_unsaved_games(store: &mut GameStore) -> String {
    let games = count(store.unsaved_games() as u64, "game");
    let written = match data_folder() {
        Ok(folder) => rescue::write_rescue_file(store, &folder),
        Err(reason) => Err(anyhow!(reason)),
    };
    match written {
        Ok(path) => format!(
            "Set aside {games} in {}, which blackjack will take in when it next starts and can save.",
            path.display()
        ),
        Err(error) => format!("warning: {games} could not be saved, nor set aside: {error}."),
    }
}
