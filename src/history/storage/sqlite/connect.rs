//! Opening the database: for reading without changing a byte, or for writing.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use rusqlite::backup::{Backup, StepResult};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, MAIN_DB, OpenFlags, TransactionBehavior};

use super::error::DatabaseError;
use super::files::{self, FileVersions};
use super::schema;

/// Opens the database for reading, without changing any file. An ordinary read-only connection creates or rewrites
/// the log's index. This connection keeps the index in memory, and so cannot take locks.
///
/// Closing the connection drops this process's locks on the file, so no other connection may be open beside it.
pub(super) fn open_without_changing(path: &Path, versions: FileVersions) -> Result<Connection, DatabaseError> {
    let no_locks = if cfg!(windows) { "vfs=win32-none" } else { "vfs=unix-none" };
    let name = percent_encode(path.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC);
    let uri = format!("file:{name}?{}", if versions.has_log() { no_locks } else { "immutable=1" });
    let connection = Connection::open_with_flags(uri, OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI)?;
    leave_log_on_closing(&connection, true)?;
    connection.pragma_update(None, "locking_mode", "EXCLUSIVE")?;
    Ok(connection)
}

/// Opens a database that cannot be written to. If its schema is old, a temporary copy is migrated and opened instead.
pub(super) fn open_read_only(path: &Path, versions: FileVersions) -> Result<Connection, DatabaseError> {
    let original = open_without_changing(path, versions)?;
    if schema::is_current(&original)? {
        return Ok(original);
    }
    let mut copy = Connection::open("")?;
    if Backup::new(&original, &mut copy)?.step(-1)? != StepResult::Done {
        return Err(DatabaseError::Locked);
    }
    schema::migrate(&mut copy)?;
    Ok(copy)
}

/// Opens the database for reading and writing, making it if need be. Nothing is changed until `check` has passed.
pub(super) fn open_writable(
    path: &Path,
    lock_timeout: Duration,
    check: impl FnOnce(&Connection) -> Result<(), DatabaseError>,
) -> Result<Connection, DatabaseError> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let mut connection = Connection::open(path)?;
    if connection.is_readonly(MAIN_DB)? {
        return Err(DatabaseError::ReadOnly);
    }
    files::make_side_files_writable(path);
    connection.busy_timeout(lock_timeout)?;
    connection.set_transaction_behavior(TransactionBehavior::Immediate);
    leave_log_on_closing(&connection, true)?;
    check(&connection)?;
    leave_log_on_closing(&connection, false)?;
    use_write_ahead_log(&connection, lock_timeout)?;
    // With a write-ahead log this survives any crash of the program, and a move need not wait for the disk.
    connection.pragma_update(None, "synchronous", "NORMAL")?;
    schema::migrate(&mut connection)?;
    Ok(connection)
}

/// Sets whether closing the connection leaves the write-ahead log alone. Usually the last connection to close moves
/// the log into the database and deletes it.
pub(super) fn leave_log_on_closing(connection: &Connection, leave: bool) -> Result<(), DatabaseError> {
    Ok(connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, leave).map(drop)?)
}

/// Switches the database to a write-ahead log. SQLite does not always wait for a lock here, so this function does.
fn use_write_ahead_log(connection: &Connection, lock_timeout: Duration) -> Result<(), DatabaseError> {
    let started = Instant::now();
    loop {
        match connection.pragma_update(None, "journal_mode", "WAL").map_err(DatabaseError::from) {
            Err(DatabaseError::Locked) if started.elapsed() < lock_timeout => {
                std::thread::sleep(Duration::from_millis(5))
            }
            done => return done,
        }
    }
}
