//! What the library's [`GameStore`] needs from this computer: a database file, a clock, and a thread that keeps
//! trying to save.

mod clock;
pub mod interrupt;
mod rescue;
mod saver;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use rayon::prelude::*;

use blackjack::history::storage::NoStorage;
use blackjack::history::storage::sqlite::Database;
use blackjack::history::{GameStore, Storage, StorageError};
use blackjack::learning::review::{ReviewTask, TaskRunner};

use self::clock::SystemClock;
pub use self::saver::Saver;

/// Runs the tasks of a review on all cores. A step has enough tasks to keep the cores busy, and few enough that the
/// progress can be shown often.
pub const ALL_CORES: TaskRunner =
    TaskRunner { tasks_per_step: 16, run: |tasks| tasks.par_iter_mut().for_each(ReviewTask::run) };

const DATABASE_FILE: &str = "games.db";

/// How long a command in the terminal waits when another program has locked the database.
const TERMINAL_LOCK_TIMEOUT: Duration = Duration::from_secs(3);
/// How long the server waits for a locked database. This is short, because every page waits while one save does.
const SERVER_LOCK_TIMEOUT: Duration = Duration::from_millis(250);
/// How long `import` waits for a locked database.
const IMPORT_LOCK_TIMEOUT: Duration = Duration::from_secs(10);

/// What a store is opened for. This decides how long it waits for a locked database, and how fully it checks the file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Playing in the terminal, or looking at past games.
    Terminal,
    /// Serving the site.
    Server,
    /// Importing a file of games.
    Import,
    /// Playing without a database, as with `--no-save`.
    NoSave,
}

/// Opens the user's saved games. Unless saving is off, it also imports any games that an earlier run could not save.
pub fn open_store(purpose: Purpose) -> Result<GameStore> {
    let seed = getrandom::u64().context("the system gave no random number")?;
    let mut store = GameStore::new(storage_for(purpose), Arc::new(SystemClock), seed);
    if purpose != Purpose::NoSave
        && let Ok(folder) = data_folder()
    {
        rescue::import_rescue_files(&mut store, &folder);
    }
    Ok(store)
}

/// The database, set up for `purpose`. If saving is off or there is no data folder, the storage saves nothing.
fn storage_for(purpose: Purpose) -> Box<dyn Storage> {
    let path = data_folder().map(|folder| folder.join(DATABASE_FILE));
    match (purpose, path) {
        (Purpose::NoSave, _) => Box::new(NoStorage(StorageError::TurnedOff("--no-save".into()))),
        (_, Err(why)) => Box::new(NoStorage(StorageError::Unusable { place: DATABASE_FILE.into(), why })),
        (Purpose::Terminal, Ok(path)) => Box::new(Database::new(path, TERMINAL_LOCK_TIMEOUT)),
        (Purpose::Server, Ok(path)) => Box::new(Database::new(path, SERVER_LOCK_TIMEOUT).check_whole()),
        (Purpose::Import, Ok(path)) => Box::new(Database::new(path, IMPORT_LOCK_TIMEOUT).check_whole()),
    }
}

/// The absolute path of the folder where games are saved: `BLACKJACK_DATA_DIR` if that is set, and otherwise the
/// system's usual folder for a program's data. The error is a message for the user.
fn data_folder() -> Result<PathBuf, String> {
    let folder = match std::env::var_os("BLACKJACK_DATA_DIR") {
        Some(folder) if !folder.is_empty() => folder.into(),
        _ => {
            let folders = directories::ProjectDirs::from("", "", "blackjack");
            folders.ok_or("there is no home folder, so set BLACKJACK_DATA_DIR")?.data_local_dir().to_owned()
        }
    };
    std::path::absolute(folder).map_err(|error| error.to_string())
}
