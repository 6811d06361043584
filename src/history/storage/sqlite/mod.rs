//! The games in an SQLite file. `docs/history.md` and `docs/formats.md` say what users can rely on.
//!
//! The file is opened again after every error, and whenever it has changed. So it can be copied, replaced or moved at
//! any time between two moves.

mod columns;
mod connect;
mod error;
mod files;
mod leftovers;
mod query;
mod rescue;
mod rows;
mod schema;
mod transaction;

use std::cell::Cell;
use std::path::PathBuf;
use std::time::Duration;

use rusqlite::Connection;

use self::connect::Check;
use self::error::{Access, DatabaseError};
pub use self::files::open_private_file;
use self::files::{FileVersion, JOURNAL, TemporaryCopy, WRITE_AHEAD_LOG};
use self::rescue::Rescued;
use self::transaction::Transaction;
use super::{MemoryStorage, Reader, Repair, Storage, StorageError, Writer};

/// A database up to this size is checked whole when it is first opened. A larger one would take too long, so its damage
/// is found when a query meets it, unless [`Database::check_whole`] is used.
const MAX_SIZE_ALWAYS_CHECKED: u64 = 2 << 20;

/// A connection that may be used for as long as the database file has this version.
struct OpenFile {
    connection: Connection,
    version: FileVersion,
}

/// A [`Storage`] in an SQLite file.
pub struct Database {
    path: PathBuf,
    /// How long to wait for another program's lock.
    lock_timeout: Duration,
    /// Whether the last wait for a lock timed out. If so, there is no more waiting until a write gets the lock.
    is_locked_out: bool,
    /// How to check the file when it is next opened.
    next_check: Check,
    file: Option<OpenFile>,
    /// A copy to read from, if the file cannot be written to.
    copy: Option<(OpenFile, TemporaryCopy)>,
    /// The error of the latest transaction, until the next transaction has dealt with it.
    last_error: Cell<Option<DatabaseError>>,
    repair: Option<Repair>,
    on_repair: fn(&Repair),
    /// An empty storage that is read while there is no file, so that reading creates nothing.
    no_games: MemoryStorage,
}

impl Database {
    /// Makes a storage in the file at `path`. `on_repair` is called as soon as a damaged file has been rescued.
    pub fn new(path: PathBuf, lock_timeout: Duration, on_repair: fn(&Repair)) -> Self {
        let is_small = FileVersion::of(&path).size <= MAX_SIZE_ALWAYS_CHECKED;
        Self {
            path,
            lock_timeout,
            is_locked_out: false,
            next_check: if is_small { Check::Whole } else { Check::Version },
            file: None,
            copy: None,
            last_error: Cell::new(None),
            repair: None,
            on_repair,
            no_games: MemoryStorage::default(),
        }
    }

    /// Makes the first check read the whole file, whatever its size.
    pub fn check_whole(mut self) -> Self {
        self.next_check = Check::Whole;
        self
    }

    fn lock_timeout(&self) -> Duration {
        if self.is_locked_out { Duration::ZERO } else { self.lock_timeout }
    }

    /// Closes each connection that has met an error, or whose file has changed.
    fn close_outdated_connections(&mut self) {
        let version = FileVersion::of(&self.path);
        self.copy.take_if(|(copy, _)| copy.version != version);
        if let Some(error) = self.last_error.take() {
            self.is_locked_out = error == DatabaseError::Locked;
            let file = self.file.take();
            if error == DatabaseError::Damaged {
                self.next_check = file.map_or(Check::Whole, |file| Check::KnownDamaged(file.version));
            }
        }
        self.file.take_if(|file| file.version != version);
    }

    /// Opens the file, unless it is open.
    fn open_file(&mut self) -> Result<(), DatabaseError> {
        if let Some(file) = &self.file {
            return Ok(file.connection.busy_timeout(self.lock_timeout())?);
        }
        let opened = connect::open(&self.path, self.lock_timeout(), self.next_check);
        self.is_locked_out |= matches!(opened, Err(DatabaseError::Locked));
        let (connection, rescued) = opened?;
        self.file = Some(OpenFile { connection, version: FileVersion::of(&self.path) });
        self.copy = None;
        self.next_check = Check::Version;
        self.report(rescued);
        Ok(())
    }

    /// Opens the file for reading, or else a copy of it. Opens nothing if there is no file yet.
    fn open_file_or_copy(&mut self) -> Result<(), DatabaseError> {
        if self.copy.is_some() || (self.file.is_none() && !self.path.try_exists()?) {
            return Ok(());
        }
        match self.open_file() {
            Err(DatabaseError::ReadOnly | DatabaseError::Unreachable(_) | DatabaseError::Disk(_)) => {
                let version = FileVersion::of(&self.path);
                let copy = TemporaryCopy::of(&self.path, &[JOURNAL, WRITE_AHEAD_LOG])?;
                let (connection, rescued) = connect::open(&copy.path(), Duration::ZERO, Check::Whole)?;
                self.copy = Some((OpenFile { connection, version }, copy));
                self.report(rescued.map(Rescued::of_a_copy));
                Ok(())
            }
            opened => opened,
        }
    }

    fn report(&mut self, rescued: Option<Rescued>) {
        if let Some(rescued) = rescued {
            let repair = rescued.describe(&self.path);
            (self.on_repair)(&repair);
            self.repair = Some(repair);
        }
    }
}

impl Storage for Database {
    fn read(&mut self) -> Result<Box<dyn Reader + '_>, StorageError> {
        self.close_outdated_connections();
        self.open_file_or_copy().map_err(|error| error.to_storage_error(&self.path, Access::Read))?;
        match (&self.file, &self.copy) {
            (Some(file), _) | (None, Some((file, _))) => {
                Ok(Transaction::begin(&file.connection, &self.path, Access::Read, &self.last_error)?)
            }
            (None, None) => self.no_games.read(),
        }
    }

    fn write(&mut self) -> Result<Box<dyn Writer + '_>, StorageError> {
        self.close_outdated_connections();
        self.open_file().map_err(|error| error.to_storage_error(&self.path, Access::Write))?;
        let file = self.file.as_ref().expect("the file has just been opened");
        let transaction = Transaction::begin(&file.connection, &self.path, Access::Write, &self.last_error)?;
        self.is_locked_out = false;
        Ok(transaction)
    }

    fn take_repair(&mut self) -> Option<Repair> {
        self.repair.take()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_passes_the_storage_suite() {
        for test in crate::history::storage::suite::ALL {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("a ?#% b/games.db");
            test(&mut Database::new(path, Duration::ZERO, |repair| panic!("{}", repair.message))).unwrap();
        }
    }
}
