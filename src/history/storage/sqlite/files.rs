//! The database's files, seen from outside SQLite.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// SQLite's write-ahead log, and its index. Both exist only while the database is in use, or after a crash.
const LOG: &str = "-wal";
const LOG_INDEX: &str = "-shm";

fn side_file(path: &Path, suffix: &str) -> PathBuf {
    // SQLite keeps them beside the file itself, not beside a link to it.
    let mut name = fs::canonicalize(path).unwrap_or_else(|_| path.into()).into_os_string();
    name.push(suffix);
    name.into()
}

/// The size and date of the database and of its log, which tell whether either has changed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct FileVersions([Option<(u64, SystemTime)>; 2]);

impl FileVersions {
    pub(super) fn of(path: &Path) -> Self {
        let versions = |path: &Path| fs::metadata(path).and_then(|file| Ok((file.len(), file.modified()?))).ok();
        Self([versions(path), versions(&side_file(path, LOG)).filter(|&(size, _)| size > 0)])
    }

    pub(super) fn size(self) -> u64 {
        self.0[0].map_or(0, |(size, _)| size)
    }

    /// Whether there is a log with anything in it.
    pub(super) fn has_log(self) -> bool {
        self.0[1].is_some()
    }
}

/// A program that reads a read-only database can leave read-only files beside it, which would stop
/// every write after the database itself has been made writable again.
pub(super) fn make_side_files_writable(path: &Path) {
    for side_file in [LOG, LOG_INDEX].map(|suffix| side_file(path, suffix)) {
        if fs::metadata(&side_file).is_ok_and(|file| file.permissions().readonly()) {
            // If this fails, the write that follows says so.
            let _ = fs::metadata(path).and_then(|database| fs::set_permissions(side_file, database.permissions()));
        }
    }
}

/// Tells a file from one that has taken its name. Only on Unix can an open file be moved or deleted.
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
