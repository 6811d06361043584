//! What the library's [`GameStore`] needs from this computer: a place, a clock, and a thread that
//! keeps trying to save.

mod clock;
pub mod interrupt;
mod rescue;
mod saver;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use blackjack::history::storage::NoStorage;
use blackjack::history::storage::sqlite::Database;
use blackjack::history::{GameStore, Storage, StorageError};
use blackjack::learning::review::{Pool, Task};
use rayon::prelude::*;

use self::clock::SystemClock;
pub use self::saver::Saver;

/// A review's steps: enough to keep the cores busy, and few enough to show progress.
pub const ALL_CORES: Pool = Pool { tasks: 16, run: |tasks| tasks.par_iter_mut().for_each(Task::run) };

/// What the games are wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// A game in the terminal, or a look at past ones.
    Terminal,
    Server,
    Import,
    /// Play with `--no-save`.
    NoSave,
}

pub fn open_store(purpose: Purpose) -> Result<GameStore> {
    let seed = getrandom::u64().context("the system gave no random number")?;
    let mut store = GameStore::new(storage(purpose), Arc::new(SystemClock), seed);
    if let Some(folder) = folder().ok().filter(|_| purpose != Purpose::NoSave) {
        rescue::take_in(&mut store, &folder);
    }
    Ok(store)
}

fn storage(purpose: Purpose) -> Box<dyn Storage> {
    let database = |folder: PathBuf, patience| Database::new(folder.join("games.db"), Duration::from_millis(patience));
    match (purpose, folder()) {
        (Purpose::NoSave, _) => Box::new(NoStorage(StorageError::Off("--no-save".into()))),
        (_, Err(why)) => Box::new(NoStorage(StorageError::Unusable { place: "games.db".into(), why })),
        (Purpose::Terminal, Ok(folder)) => Box::new(database(folder, 3_000)),
        // Every page waits while one save does.
        (Purpose::Server, Ok(folder)) => Box::new(database(folder, 250).check_whole()),
        (Purpose::Import, Ok(folder)) => Box::new(database(folder, 10_000).check_whole()),
    }
}

/// Where games are kept.
fn folder() -> Result<PathBuf, String> {
    let folder = match std::env::var_os("BLACKJACK_DATA_DIR").filter(|folder| !folder.is_empty()) {
        Some(folder) => folder.into(),
        None => {
            let folders = directories::ProjectDirs::from("", "", "blackjack");
            folders.ok_or("there is no home folder, so set BLACKJACK_DATA_DIR")?.data_local_dir().to_owned()
        }
    };
    std::path::absolute(folder).map_err(|error| error.to_string())
}
