//! What the library's [`GameStore`] needs from this computer: a database file, a clock, and a thread that keeps
//! trying to save.

mod clock;
mod data_folder;
pub mod interrupt;
mod saver;
mod unsaved_files;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use rayon::prelude::*;

use blackjack::history::storage::sqlite::Database;
use blackjack::history::storage::{NoStorage, Repair};
use blackjack::history::{GameStore, Storage, StorageError};
use blackjack::learning::review::{ReviewTask, TaskRunner};

use self::clock::SystemClock;
pub use self::data_folder::data_folder;
pub use self::saver::Saver;
use crate::text::print_to_stderr;

/// Runs the tasks of a review on all cores. A step has enough tasks to keep the cores busy, and few enough that the
/// progress can be shown often.
pub const ALL_CORES: TaskRunner =
    TaskRunner { tasks_per_step: 16, run: |tasks| tasks.par_iter_mut().for_each(ReviewTask::run) };

const DATABASE_FILE: &str = "games.db";

/// How long a command in the terminal waits when another program has locked the database.
const TERMINAL_LOCK_TIMEOUT: Duration = Duration::from_secs(3);
/// How long the server waits for a locked database. This is short, because every page waits while one save does.
const SERVER_LOCK_TIMEOUT: Duration = Duration::from_millis(250);
/// How long `import` and `export --all` wait for a locked database.
const TRANSFER_LOCK_TIMEOUT: Duration = Duration::from_secs(10);

/// What a store is opened for. This decides how long it waits for a locked database, and how fully it checks the file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Playing in the terminal, or looking at past games.
    Terminal,
    /// Serving the site.
    Server,
    /// Importing a file of games, or exporting all games.
    Transfer,
    /// Playing without a database, as with `--no-save`.
    NoSave,
}

/// Opens the user's saved games. Unless saving is off, it makes them private, and imports any games that an earlier
/// run could not save.
pub fn open_store(purpose: Purpose) -> Result<GameStore> {
    let seed = getrandom::u64().context("cannot get a random number from the operating system")?;
    let mut store = GameStore::new(storage_for(purpose), Arc::new(SystemClock), seed);
    if purpose != Purpose::NoSave
        && let Ok(folder) = data_folder()
    {
        data_folder::make_private(&folder);
        unsaved_files::import_all(&mut store, &folder);
    }
    Ok(store)
}

/// The database, set up for `purpose`. If saving is off or there is no data folder, the storage saves nothing.
fn storage_for(purpose: Purpose) -> Box<dyn Storage> {
    let path = data_folder().map(|folder| folder.join(DATABASE_FILE));
    match (purpose, path) {
        (Purpose::NoSave, _) => Box::new(NoStorage(StorageError::TurnedOff("--no-save".into()))),
        (_, Err(why)) => Box::new(NoStorage(StorageError::Unusable { place: DATABASE_FILE.into(), why })),
        (Purpose::Terminal, Ok(path)) => Box::new(Database::new(path, TERMINAL_LOCK_TIMEOUT, print_repair)),
        (Purpose::Server, Ok(path)) => Box::new(Database::new(path, SERVER_LOCK_TIMEOUT, print_repair).check_whole()),
        (Purpose::Transfer, Ok(path)) => {
            Box::new(Database::new(path, TRANSFER_LOCK_TIMEOUT, print_repair).check_whole())
        }
    }
}

fn print_repair(repair: &Repair) {
    print_to_stderr(&format!("warning: {}", repair.message));
}

/// Whether games that an earlier run could not save are still waiting in their files.
pub fn has_unsaved_files() -> bool {
    data_folder().is_ok_and(|folder| !unsaved_files::list(&folder).is_empty())
}

/// Whether `path` leads to the user's database.
pub fn is_database(path: &Path) -> bool {
    let database = data_folder().ok().and_then(|folder| folder.join(DATABASE_FILE).canonicalize().ok());
    database.is_some() && database == path.canonicalize().ok()
}
