//! The games in an SQLite file. `docs/history.md` says what users can rely on.
//!
//! The file is opened when it is needed, and closed at every flush. So each use tries again after an error, and
//! between games there is only one file to copy or move.

mod columns;
mod connect;
mod error;
mod files;
mod query;
mod schema;
mod transaction;

use std::cell::Cell;
use std::path::PathBuf;
use std::time::Duration;

use crate::history::storage::{MemoryStorage, Reader, Writer};
use crate::history::{Storage, StorageError};
use rusqlite::Connection;

use self::error::{Access, DatabaseError};
use self::files::{FileId, FileVersions};
use self::transaction::Transaction;

/// A database up to this size is checked whole when it is opened. A larger one would take too long, so its damage is
/// found only when a query meets it, unless [`Database::check_whole`] is used.
const MAX_SIZE_ALWAYS_CHECKED: u64 = 8 << 20;

enum OpenConnection {
    Writable(Connection, FileId),
    /// A connection that is valid only while the files have these versions.
    ReadOnly(Connection, FileVersions),
}

/// A [`Storage`] in an SQLite file.
pub struct Database {
    path: PathBuf,
    /// How long to wait for another program's lock.
    lock_timeout: Duration,
    /// Whether the last wait for a lock timed out. If so, there is no more waiting until the lock has been free once.
    lock_wait_failed: bool,
    check_whole: bool,
    open: Option<OpenConnection>,
    /// The result of the last check, which is valid while the files have these versions.
    last_check: Option<(FileVersions, Result<(), DatabaseError>)>,
    found_damage: Cell<bool>,
    /// An empty storage that is read while there is no file, so that reading creates nothing.
    no_games: MemoryStorage,
}

impl Database {
    pub fn new(path: PathBuf, lock_timeout: Duration) -> Self {
        Self {
            path,
            lock_timeout,
            lock_wait_failed: false,
            check_whole: false,
            open: None,
            last_check: None,
            found_damage: Cell::new(false),
            no_games: MemoryStorage::default(),
        }
    }

    /// Makes the first check read the whole file, whatever its size.
    pub fn check_whole(mut self) -> Self {
        self.check_whole = true;
        self
    }

    fn lock_timeout(&self) -> Duration {
        if self.lock_wait_failed { Duration::ZERO } else { self.lock_timeout }
    }

    /// Opens a writable connection, unless one is open. The file is checked before anything in it is changed.
    fn connect(&mut self) -> Result<(), DatabaseError> {
        self.close_if_damaged_or_replaced();
        if let Some(OpenConnection::Writable(connection, _)) = &self.open {
            return Ok(connection.busy_timeout(self.lock_timeout())?);
        }
        self.open = None;
        let versions = FileVersions::of(&self.path);
        let whole = self.check_whole || versions.size() <= MAX_SIZE_ALWAYS_CHECKED;
        let connected = match self.check_without_changing(versions, whole) {
            Ok(()) => connect::open_writable(&self.path, self.lock_timeout(), |connection| {
                schema::is_current(connection).map(drop)
            }),
            // That check took no lock, so another program's write can look like damage.
            Err(_) if FileVersions::of(&self.path) != versions => {
                connect::open_writable(&self.path, self.lock_timeout(), |connection| schema::check(connection, whole))
            }
            Err(error) => Err(error),
        };
        if matches!(connected, Err(DatabaseError::Locked)) {
            self.lock_wait_failed = true;
        }
        self.open = Some(OpenConnection::Writable(connected?, FileId::of(&self.path)));
        Ok(())
    }

    /// Checks that the file is ours and undamaged, without changing it. The result is reused until the files change.
    fn check_without_changing(&mut self, versions: FileVersions, whole: bool) -> Result<(), DatabaseError> {
        if let Some((_, result)) = self.last_check.as_ref().filter(|(checked, _)| *checked == versions) {
            return result.clone();
        }
        let result = match versions.size() {
            // SQLite would delete this log.
            0 if versions.has_log() => Err(DatabaseError::StrayLog),
            0 => return Ok(()),
            // SQLite would take this for an empty database.
            1 => Err(DatabaseError::Damaged),
            _ => connect::open_without_changing(&self.path, versions)
                .and_then(|connection| schema::check(&connection, whole)),
        };
        if result.is_ok() {
            self.check_whole = false;
        }
        if result.as_ref().err().is_none_or(DatabaseError::is_in_contents) {
            self.last_check = Some((versions, result.clone()));
        }
        result
    }

    /// Closes a connection to a file that has proved damaged, or is no longer the one at the path.
    fn close_if_damaged_or_replaced(&mut self) {
        if self.found_damage.take() {
            if let Some(OpenConnection::Writable(connection, _)) = self.open.take() {
                // Closing must not move the log into the damaged file. An empty log may be deleted.
                let _ = connect::leave_log_on_closing(&connection, FileVersions::of(&self.path).has_log());
            }
            self.last_check = Some((FileVersions::of(&self.path), Err(DatabaseError::Damaged)));
        } else if let Some(OpenConnection::Writable(connection, file_id)) = &self.open
            && *file_id != FileId::of(&self.path)
        {
            // The log did not move with the file. It must be emptied, or SQLite would apply it to the new file.
            let _ = self.checkpoint(connection);
            self.open = None;
        }
    }

    /// Opens a connection for reading, unless there is no database yet. If the file cannot be written to, the
    /// connection is read-only.
    fn connect_to_read(&mut self) -> Result<(), DatabaseError> {
        self.close_if_damaged_or_replaced();
        if let Some(OpenConnection::Writable(..)) = self.open {
            return Ok(());
        }
        let versions = FileVersions::of(&self.path);
        if matches!(self.open, Some(OpenConnection::ReadOnly(_, opened_at)) if opened_at == versions) {
            return Ok(());
        }
        self.open = None;
        if versions.size() == 0 && !versions.has_log() {
            // A folder that may not be read must give an error, and not look as if it had no games.
            return Ok(self.path.try_exists().map(drop)?);
        }
        match self.connect() {
            Err(error) if !error.is_in_contents() => {
                let versions = FileVersions::of(&self.path);
                self.open = Some(OpenConnection::ReadOnly(connect::open_read_only(&self.path, versions)?, versions));
                Ok(())
            }
            connected => connected,
        }
    }

    /// Moves the whole write-ahead log into the database file. Fails if another program's lock prevents that.
    fn checkpoint(&self, connection: &Connection) -> Result<(), DatabaseError> {
        connection.busy_timeout(self.lock_timeout())?;
        let (_, in_log, moved): (bool, i64, i64) =
            connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.try_into())?;
        if in_log == moved { Ok(()) } else { Err(DatabaseError::Locked) }
    }
}

impl Storage for Database {
    fn read(&mut self) -> Result<Box<dyn Reader + '_>, StorageError> {
        self.connect_to_read().map_err(|error| error.to_storage_error(&self.path, Access::Read))?;
        match &self.open {
            Some(OpenConnection::Writable(connection, _) | OpenConnection::ReadOnly(connection, _)) => {
                Ok(Transaction::begin(connection, &self.path, Access::Read, &self.found_damage)?)
            }
            None => self.no_games.read(),
        }
    }

    fn write(&mut self) -> Result<Box<dyn Writer + '_>, StorageError> {
        self.connect().map_err(|error| error.to_storage_error(&self.path, Access::Write))?;
        let Some(OpenConnection::Writable(connection, _)) = &self.open else {
            return Err(DatabaseError::ReadOnly.to_storage_error(&self.path, Access::Write));
        };
        let begun = Transaction::begin(connection, &self.path, Access::Write, &self.found_damage);
        self.lock_wait_failed = matches!(begun, Err(StorageError::Locked(_)));
        Ok(begun?)
    }

    fn flush(&mut self) -> Result<(), StorageError> {
        self.close_if_damaged_or_replaced();
        let Some(OpenConnection::Writable(connection, file_id)) = self.open.take() else { return Ok(()) };
        // If only other programs have written to the log, they will move it.
        if connection.total_changes() > 0
            && let Err(error) = self.checkpoint(&connection)
        {
            self.lock_wait_failed |= error == DatabaseError::Locked;
            self.found_damage.set(error == DatabaseError::Damaged);
            self.open = Some(OpenConnection::Writable(connection, file_id));
            return Err(error.to_storage_error(&self.path, Access::Write));
        }
        drop(connection);
        self.last_check = Some((FileVersions::of(&self.path), Ok(())));
        Ok(())
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        self.close_if_damaged_or_replaced();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_passes_the_storage_suite() {
        for test in crate::history::storage::suite::ALL {
            let folder = tempfile::tempdir().unwrap();
            test(&mut Database::new(folder.path().join("a ?#% b/games.db"), Duration::ZERO)).unwrap();
        }
    }
}
