//! Makes sure that the games in play get saved: in the background, when the program ends, and on Ctrl-C.

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail};

use blackjack::history::{GameStore, SharedStore, StorageError};
use blackjack::wording::count;

use super::interrupt::on_interrupt;
use super::{data_folder, unsaved_files};
use crate::text::print_to_stderr;

/// How often the background thread tries a failed save again.
const RETRY_INTERVAL: Duration = Duration::from_millis(250);
/// How often a program that is ending tries a locked database again.
const LOCK_RETRY_INTERVAL: Duration = Duration::from_millis(50);
/// How long a program that ends normally waits for a locked database.
const EXIT_TIMEOUT: Duration = Duration::from_secs(10);
/// How long a program that was interrupted waits for a locked database.
const INTERRUPT_TIMEOUT: Duration = Duration::from_secs(1);

const NOT_SAVING_NOTICE: &str = "You can play, but games are not being saved. The program will keep trying. If saving \
                                 still fails at the end, it will try to write your games to a separate file in the \
                                 same folder.";

/// Owns a store, repeats its failed saves in the background, and warns the user while saving fails.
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
                thread::sleep(RETRY_INTERVAL);
                state_for_thread.run_and_report(GameStore::retry);
            }
        })?;
        let state_for_interrupt = Arc::clone(&state);
        on_interrupt(move || {
            if let Err(error) = state_for_interrupt.close(INTERRUPT_TIMEOUT) {
                print_to_stderr(&format!("error: {error}"));
            }
        })?;
        Ok(Self(state))
    }

    /// Makes the last try to save, and waits up to [`EXIT_TIMEOUT`] if the database is locked. Fails if anything is lost.
    pub fn close(self) -> Result<()> {
        self.0.close(EXIT_TIMEOUT)
    }

    /// Closes a store that was used without a saver, like [`Self::close`]. The caller must already have warned the
    /// user of any storage error so far.
    pub fn close_store(store: GameStore) -> Result<()> {
        let status = if store.storage_error().is_some() { SavingStatus::Warned } else { SavingStatus::Saving };
        SaverState { store: store.into(), status: Mutex::new(status) }.close(EXIT_TIMEOUT)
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

    /// Makes the last try to get everything into the database, waiting up to `timeout` if it is locked. What is still
    /// unsaved then goes to a file of its own. Fails if that file cannot be written either.
    fn close(&self, timeout: Duration) -> Result<()> {
        self.save_when_unlocked(timeout);
        let mut status = self.status.lock().unwrap_or_else(PoisonError::into_inner);
        let was_closed = std::mem::replace(&mut *status, SavingStatus::Closed) == SavingStatus::Closed;
        let mut store = self.store.lock();
        let (Some(unsaved), Some(cause)) = (describe_unsaved(&store), store.storage_error().cloned()) else {
            return Ok(());
        };
        if was_closed || matches!(cause, StorageError::TurnedOff(_)) {
            return Ok(());
        }
        let folder = data_folder().map_err(|why| anyhow!(why));
        let Ok(path) = folder.and_then(|folder| unsaved_files::write(&mut store, &folder)) else {
            bail!("{unsaved} could not be saved: {cause}");
        };
        // A script's log gets only the first warning, which already said that the games would be set aside.
        if matches!(cause, StorageError::Locked(_)) || io::stderr().is_terminal() {
            let path = path.display();
            print_to_stderr(&format!(
                "Wrote {unsaved} to {path}. When saving works again, blackjack will import that file."
            ));
        }
        Ok(())
    }

    /// Saves what is unsaved, and tries again for up to `timeout` while another program has locked the database.
    fn save_when_unlocked(&self, timeout: Duration) {
        let deadline = Instant::now() + timeout;
        let Some(lock_error) = self.save_once() else { return };
        // The short wait after an interrupt needs no message.
        if timeout > INTERRUPT_TIMEOUT {
            print_to_stderr(&format!("Waiting up to {} seconds to save, because {lock_error}.", timeout.as_secs()));
        }
        while self.save_once().is_some() && Instant::now() < deadline {
            thread::sleep(LOCK_RETRY_INTERVAL);
        }
    }

    /// Tries once to save what is unsaved. Returns an error only if another program's lock was the cause, because
    /// waiting helps with no other error.
    fn save_once(&self) -> Option<StorageError> {
        let mut error = None;
        self.run_and_report(|store| {
            if describe_unsaved(store).is_some() {
                store.retry();
                error = store.storage_error().cloned();
            }
        });
        error.filter(|error| matches!(error, StorageError::Locked(_)))
    }
}

/// Names what the store has not saved, as in `2 games`. Returns `None` if nothing that the user has earned is unsaved.
fn describe_unsaved(store: &GameStore) -> Option<String> {
    match (store.unsaved_games() as u64, store.unsaved_practice().is_empty()) {
        (0, true) => None,
        (0, false) => Some("your practice".into()),
        (games, true) => Some(count(games, "game")),
        (games, false) => Some(format!("{} and your practice", count(games, "game"))),
    }
}
