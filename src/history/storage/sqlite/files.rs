//! The database's files, seen from outside SQLite.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// SQLite's write-ahead log, and its index. Both exist only while the database is in use, or after a crash.
const LOG: &str = "-wal";
const LOG_INDEX: &str = "-shm";

/// The path of a file that SQLite keeps beside the database: the same name, with `suffix` added.
fn side_file(path: &Path, suffix: &str) -> PathBuf {
    // SQLite keeps such files beside the file itself, not beside a link to it.
    let mut name = fs::canonicalize(path).unwrap_or_else(|_| path.into()).into_os_string();
    name.push(suffix);
    name.into()
}

/// The size and date of the database and of its log, which tell whether either has changed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct FileVersions {
    database: Option<(u64, SystemTime)>,
    /// `None` if the log is missing or empty.
    log: Option<(u64, SystemTime)>,
}

impl FileVersions {
    pub(super) fn of(path: &Path) -> Self {
        let version = |path: &Path| fs::metadata(path).and_then(|file| Ok((file.len(), file.modified()?))).ok();
        Self { database: version(path), log: version(&side_file(path, LOG)).filter(|&(size, _)| size > 0) }
    }

    /// The size of the database file in bytes, or 0 if there is none.
    pub(super) fn size(self) -> u64 {
        self.database.map_or(0, |(size, _)| size)
    }

    /// Whether there is a log with anything in it.
    pub(super) fn has_log(self) -> bool {
        self.log.is_some()
    }
}

/// Gives the log and its index the database's permissions, if they are read-only.
///
/// A program that reads a read-only database can leave such files behind. They would stop every write, even after
/// the database has been made writable again.
pub(super) fn make_side_files_writable(path: &Path) {
    for suffix in [LOG, LOG_INDEX] {
        let side_file = side_file(path, suffix);
        if fs::metadata(&side_file).is_ok_and(|file| file.permissions().readonly()) {
            // If this fails, the write that follows says so.
            let _ = fs::metadata(path).and_then(|database| fs::set_permissions(side_file, database.permissions()));
        }
    }
}

/// Tells a file apart from another file that has taken its name. Only on Unix can an open file be moved or deleted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct FileId(Option<(u64, u64)>);

impl FileId {
    #[cfg(unix)]
    pub(super) fn of(path: &Path) -> Self {
        use std::os::unix::fs::MetadataExt;
        Self(fs::metadata(path).ok().map(|file| (file.dev(), file.ino())))
    }

    #[cfg(not(unix))]
    pub(super) fn of(_: &Path) -> Self {
        Self(None)
    }
}
