//! Opening the database, so that it is undamaged and has the latest schema.

use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, MAIN_DB};

use super::error::DatabaseError;
use super::files::{self, FileVersion};
use super::rescue::{self, Rescued};
use super::{leftovers, schema};

/// How hard to look for damage before a file is used.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Check {
    /// Read only the version, unless the file needs a migration.
    Version,
    Whole,
    /// A query has met damage in this version of the file. Any other version is checked whole.
    KnownDamaged(FileVersion),
}

/// Opens the database, and makes it if there is none. A damaged file is replaced by what can be rescued from it.
pub(super) fn open(
    path: &Path,
    lock_timeout: Duration,
    check: Check,
) -> Result<(Connection, Option<Rescued>), DatabaseError> {
    if !path.try_exists()? {
        files::open_private_file(path)?;
    }
    let path = &files::follow_link(path)?;
    let version = FileVersion::of(path);
    match open_undamaged(path, lock_timeout, check) {
        Err(DatabaseError::Damaged) => rescue_and_open(path, lock_timeout, version),
        opened => Ok((opened?, None)),
    }
}

/// Rescues a file in whose `damaged` version damage was found, unless another program has rescued it first.
fn rescue_and_open(
    path: &Path,
    lock_timeout: Duration,
    damaged: FileVersion,
) -> Result<(Connection, Option<Rescued>), DatabaseError> {
    // SQLite's locks cannot be trusted on a damaged file, so programs take turns through a file of their own.
    let turn = files::open_private_file(&files::side_file(path, ".lock"))?;
    turn.lock()?;
    // A changed file is checked again, because another program may have only saved a move in it.
    match open_undamaged(path, lock_timeout, Check::KnownDamaged(damaged)) {
        Err(DatabaseError::Damaged) => {
            let rescued = rescue::replace_damaged_file(path)?;
            Ok((open_undamaged(path, lock_timeout, Check::Version)?, Some(rescued)))
        }
        opened => Ok((opened?, None)),
    }
}

fn open_undamaged(path: &Path, lock_timeout: Duration, check: Check) -> Result<Connection, DatabaseError> {
    if check == Check::KnownDamaged(FileVersion::of(path)) {
        return Err(DatabaseError::Damaged);
    }
    leftovers::remove_foreign_journal(path)?;
    leftovers::set_aside_foreign_log(path)?;
    let mut connection = Connection::open(path)?;
    // Reading an older read-only file would leave read-only side files, which would block saving later.
    if connection.is_readonly(MAIN_DB)? {
        return Err(DatabaseError::ReadOnly);
    }
    connection.busy_timeout(lock_timeout)?;
    schema::check_and_migrate(&mut connection, check != Check::Version)?;
    // With the rollback journal the one file is whole after every write, and works in a network folder too.
    match connection.pragma_update(None, "journal_mode", "DELETE").map_err(DatabaseError::from) {
        // Another program has an older file open with its write-ahead log, so a later connection makes the switch.
        Ok(()) | Err(DatabaseError::Locked) => {}
        Err(error) => return Err(error),
    }
    // A deleted game must not stay readable in the file's free pages.
    connection.pragma_update(None, "secure_delete", "ON")?;
    Ok(connection)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_has_changed_since_damage_was_found_is_rescued_only_if_it_is_still_damaged() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games.db");
        let (connection, _) = open(&path, Duration::ZERO, Check::Whole).unwrap();
        connection.execute_batch("DROP TABLE findings").unwrap();
        drop(connection);

        let is_rescued = || rescue_and_open(&path, Duration::ZERO, FileVersion::default()).unwrap().1.is_some();
        assert!(is_rescued());
        assert!(!is_rescued());
    }
}
