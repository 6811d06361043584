//! The games in an SQLite file. `docs/history.md` says what users can rely on.
//!
//! The file is opened when it is needed and closed at every flush, so whatever was wrong with it is
//! tried afresh, and between games there is just the one file, to copy or move.

mod connect;
mod fault;
mod files;
mod rows;
mod schema;
mod transaction;

use std::cell::Cell;
use std::path::PathBuf;
use std::time::Duration;

use blackjack::play::storage::{MemoryStorage, Reader, Writer};
use blackjack::play::{Storage, StorageError};
use rusqlite::Connection;

use self::fault::{Access, Fault};
use self::files::{Identity, Stamp};
use self::transaction::Transaction;

/// A database up to this size is always checked whole on opening. In a larger one that would be
/// felt, so unless [`Database::check_whole`] is asked for, damage is found when a query meets it.
const CHECKED_UP_TO: u64 = 8 << 20;

enum Link {
    Live(Connection, Identity),
    /// For reading only, and only while the files have this stamp.
    View(Connection, Stamp),
}

pub struct Database {
    path: PathBuf,
    /// How long to wait for another program's lock.
    patience: Duration,
    /// Whether that wait has just been in vain. Then there is no other until the lock has been won.
    waited_in_vain: bool,
    check_whole: bool,
    link: Option<Link>,
    /// What the last check found, which holds while the files have this stamp.
    verdict: Option<(Stamp, Result<(), Fault>)>,
    met_damage: Cell<bool>,
    /// Stands in while there is no file, so that looking creates nothing.
    no_games: MemoryStorage,
}

impl Database {
    pub fn new(path: PathBuf, patience: Duration) -> Self {
        Self {
            path,
            patience,
            waited_in_vain: false,
            check_whole: false,
            link: None,
            verdict: None,
            met_damage: Cell::new(false),
            no_games: MemoryStorage::default(),
        }
    }

    /// Has the first check read the whole file, whatever its size.
    pub fn check_whole(mut self) -> Self {
        self.check_whole = true;
        self
    }

    fn patience(&self) -> Duration {
        if self.waited_in_vain { Duration::ZERO } else { self.patience }
    }

    /// Makes sure of a live connection.
    fn connect(&mut self) -> Result<(), Fault> {
        self.let_go_if_unfit();
        if let Some(Link::Live(connection, _)) = &self.link {
            return Ok(connection.busy_timeout(self.patience())?);
        }
        self.link = None;
        let stamp = Stamp::of(&self.path);
        let whole = self.check_whole || stamp.size() <= CHECKED_UP_TO;
        let connected = match self.check_untouched(stamp, whole) {
            Ok(()) => connect::live(&self.path, self.patience(), |connection| schema::is_current(connection).map(drop)),
            // That check took no lock, so another program's write can look like damage.
            Err(_) if Stamp::of(&self.path) != stamp => {
                connect::live(&self.path, self.patience(), |connection| schema::check(connection, whole))
            }
            Err(fault) => Err(fault),
        };
        self.waited_in_vain |= connected.as_ref().is_err_and(|fault| *fault == Fault::Locked);
        self.link = Some(Link::Live(connected?, Identity::of(&self.path)));
        Ok(())
    }

    fn check_untouched(&mut self, stamp: Stamp, whole: bool) -> Result<(), Fault> {
        if let Some((_, verdict)) = self.verdict.as_ref().filter(|(checked, _)| *checked == stamp) {
            return verdict.clone();
        }
        let verdict = match stamp.size() {
            // SQLite would delete this log.
            0 if stamp.has_log() => Err(Fault::StrayLog),
            0 => return Ok(()),
            // SQLite would take this for an empty database.
            1 => Err(Fault::Damaged),
            _ => connect::untouched(&self.path, stamp).and_then(|connection| schema::check(&connection, whole)),
        };
        self.check_whole &= verdict.is_err();
        if verdict.as_ref().err().is_none_or(Fault::is_in_contents) {
            self.verdict = Some((stamp, verdict.clone()));
        }
        verdict
    }

    /// Closes a connection to a file that has proved damaged, or is no longer the one at the path.
    fn let_go_if_unfit(&mut self) {
        if self.met_damage.take() {
            if let Some(Link::Live(connection, _)) = self.link.take() {
                // An empty log can go, as it moves nothing into the file.
                let _ = connect::leave_log_on_closing(&connection, Stamp::of(&self.path).has_log());
            }
            self.verdict = Some((Stamp::of(&self.path), Err(Fault::Damaged)));
        } else if let Some(Link::Live(connection, identity)) = &self.link
            && *identity != Identity::of(&self.path)
        {
            // The log did not move with the file, and must not be taken for that of the next.
            let _ = self.checkpoint(connection);
            self.link = None;
        }
    }

    /// Makes sure of a connection that can read, unless there is no database yet.
    fn connect_to_read(&mut self) -> Result<(), Fault> {
        self.let_go_if_unfit();
        if let Some(Link::Live(..)) = self.link {
            return Ok(());
        }
        let stamp = Stamp::of(&self.path);
        if matches!(self.link, Some(Link::View(_, viewed)) if viewed == stamp) {
            return Ok(());
        }
        self.link = None;
        if stamp.size() == 0 && !stamp.has_log() {
            // Not being allowed to look is not the same as there being no games.
            return Ok(self.path.try_exists().map(drop)?);
        }
        match self.connect() {
            Err(fault) if !fault.is_in_contents() => {
                let stamp = Stamp::of(&self.path);
                self.link = Some(Link::View(connect::view(&self.path, stamp)?, stamp));
                Ok(())
            }
            connected => connected,
        }
    }

    /// Moves the whole log into the database.
    fn checkpoint(&self, connection: &Connection) -> Result<(), Fault> {
        connection.busy_timeout(self.patience())?;
        let (_, in_log, moved): (bool, i64, i64) =
            connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.try_into())?;
        if in_log == moved { Ok(()) } else { Err(Fault::Locked) }
    }
}

impl Storage for Database {
    fn read(&mut self) -> Result<Box<dyn Reader + '_>, StorageError> {
        self.connect_to_read().map_err(|fault| fault.at(&self.path, Access::Read))?;
        match &self.link {
            Some(Link::Live(connection, _) | Link::View(connection, _)) => {
                Ok(Transaction::begin(connection, &self.path, Access::Read, &self.met_damage)?)
            }
            None => self.no_games.read(),
        }
    }

    fn write(&mut self) -> Result<Box<dyn Writer + '_>, StorageError> {
        self.connect().map_err(|fault| fault.at(&self.path, Access::Write))?;
        let Some(Link::Live(connection, _)) = &self.link else {
            return Err(Fault::ReadOnly.at(&self.path, Access::Write));
        };
        let begun = Transaction::begin(connection, &self.path, Access::Write, &self.met_damage);
        self.waited_in_vain = matches!(begun, Err(StorageError::Locked(_)));
        Ok(begun?)
    }

    fn flush(&mut self) -> Result<(), StorageError> {
        self.let_go_if_unfit();
        let Some(Link::Live(connection, identity)) = self.link.take() else { return Ok(()) };
        // A log that only others have written to is theirs to move.
        if connection.total_changes() > 0
            && let Err(fault) = self.checkpoint(&connection)
        {
            self.waited_in_vain |= fault == Fault::Locked;
            self.met_damage.set(fault == Fault::Damaged);
            self.link = Some(Link::Live(connection, identity));
            return Err(fault.at(&self.path, Access::Write));
        }
        drop(connection);
        self.verdict = Some((Stamp::of(&self.path), Ok(())));
        Ok(())
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        self.let_go_if_unfit();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_passes_the_storage_suite() {
        for test in blackjack::play::storage::suite::ALL {
            let folder = tempfile::tempdir().unwrap();
            test(&mut Database::new(folder.path().join("a ?#% b/games.db"), Duration::ZERO)).unwrap();
        }
    }
}
