//! Seeing to it that games in play get saved: in the background, at the end, and on Ctrl-C.

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use blackjack::history::{GameStore, SharedStore, StorageError};
use blackjack::wording::count;

use super::interrupt::on_interrupt;
use super::rescue;
use crate::text::tell;

const TICK: Duration = Duration::from_millis(250);
/// How long to wait for another program's lock before ending, of our own accord and on Ctrl-C.
const PATIENCE: Duration = Duration::from_secs(10);
const HURRY: Duration = Duration::from_secs(1);

const WHILE_UNSAVED: &str = "You can play, but games are not being saved. Saving will be tried again, and what is \
                             unsaved at the end is set aside in that folder, if it can be written to.";

/// Dropping it ends the saving in good order.
pub struct Saver(Arc<Shared>);

struct Shared {
    store: SharedStore,
    state: Mutex<State>,
}

/// What standard error was last told.
#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Saving,
    Warned,
    Closed,
}

impl Saver {
    pub fn start(store: GameStore) -> Result<Self> {
        let shared = Arc::new(Shared { store: store.into(), state: Mutex::new(State::Saving) });
        let (ticking, interrupted) = (Arc::clone(&shared), Arc::clone(&shared));
        thread::Builder::new().spawn(move || {
            loop {
                thread::sleep(TICK);
                ticking.unless_closed(GameStore::tick);
            }
        })?;
        on_interrupt(move || interrupted.close(HURRY))?;
        Ok(Self(shared))
    }

    /// Ends the saving of a store that needed no thread. The caller has told of any trouble so far.
    pub fn finish(store: GameStore) {
        let state = if store.storage_error().is_some() { State::Warned } else { State::Saving };
        Shared { store: store.into(), state: Mutex::new(state) }.close(PATIENCE);
    }

    pub fn store(&self) -> &SharedStore {
        &self.0.store
    }

    /// Says so at once if saving has stopped, or started again.
    pub fn report(&self) {
        self.0.unless_closed(|_| {});
    }
}

impl Drop for Saver {
    fn drop(&mut self) {
        self.0.close(PATIENCE);
    }
}

impl Shared {
    /// Does `work`, and reports any change in whether games are saved.
    fn unless_closed(&self, work: impl FnOnce(&mut GameStore)) {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        if *state == State::Closed {
            return;
        }
        let mut store = self.store.lock();
        work(&mut store);
        match (*state, store.storage_error()) {
            (_, Some(trouble)) if trouble.is_about_reading() || matches!(trouble, StorageError::Off(_)) => {}
            (State::Saving, Some(trouble)) => {
                tell(&format!("warning: {trouble}. {WHILE_UNSAVED}"));
                *state = State::Warned;
            }
            (State::Warned, None) => {
                tell("Saving works again, and every move has been saved.");
                *state = State::Saving;
            }
            _ => {}
        }
    }

    /// Gets every game into the database file if that can be done, and otherwise says where they are.
    fn close(&self, patience: Duration) {
        let deadline = Instant::now() + patience;
        let mut locked = self.save_and_flush();
        if let Some(lock) = locked.as_ref().filter(|_| patience > HURRY) {
            tell(&format!("Waiting up to {} seconds to save, because {lock}.", patience.as_secs()));
        }
        while locked.is_some() && Instant::now() < deadline {
            thread::sleep(TICK / 5);
            locked = self.save_and_flush();
        }
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        if std::mem::replace(&mut *state, State::Closed) == State::Closed {
            return;
        }
        let mut store = self.store.lock();
        if store.unsaved_games() > 0 && !matches!(store.storage_error(), Some(StorageError::Off(_))) {
            let fate = set_aside(&mut store);
            // A script's log has had its one warning, which said as much.
            if locked.is_some() || io::stderr().is_terminal() {
                tell(&fate);
            }
        } else if let Some(lock) = locked {
            tell(&format!("Every move is saved, but {lock}. Until that lets go, the latest are in its -wal file."));
        }
    }

    /// Returns the lock that stood in the way, if one did. Other trouble does not pass by waiting.
    fn save_and_flush(&self) -> Option<StorageError> {
        let mut obstacle = None;
        self.unless_closed(|store| {
            if store.unsaved_games() > 0 {
                // On a full disk, this may free the room that was lacking.
                let _ = store.flush();
                store.retry();
            }
            let unflushed = store.flush().err();
            obstacle = store.storage_error().filter(|_| store.unsaved_games() > 0).cloned().or(unflushed);
        });
        obstacle.filter(|obstacle| matches!(obstacle, StorageError::Locked(_)))
    }
}

/// Returns what became of the unsaved games.
fn set_aside(store: &mut GameStore) -> String {
    let games = count(store.unsaved_games() as u64, "game");
    match super::folder().map_err(|why| anyhow!(why)).and_then(|folder| rescue::set_aside(store, &folder)) {
        Ok(path) => format!(
            "Set aside {games} in {}, which blackjack will take in when it next starts and can save.",
            path.display()
        ),
        Err(error) => format!("warning: {games} could not be saved, nor set aside: {error}."),
    }
}
