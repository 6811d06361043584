//! The database's files, seen from outside SQLite. Every file that is made here is private to its owner.

use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io;
#[cfg(unix)]
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use jiff::Timestamp;
use tempfile::TempDir;

/// SQLite's rollback journal, which exists only during a write or after a crash.
pub(super) const JOURNAL: &str = "-journal";
/// SQLite's write-ahead log and its index, which releases 1.0 and 1.1 left behind after a crash.
pub(super) const WRITE_AHEAD_LOG: &str = "-wal";
pub(super) const LOG_INDEX: &str = "-shm";
/// A damaged file is kept under the database's name, followed by this and a time.
const DAMAGED: &str = ".damaged-";

/// The path of a file beside the database: the same name, with `suffix` added.
pub(super) fn side_file(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// The path of the database file itself. The side files lie beside that, and not beside a link to it.
pub(super) fn follow_link(path: &Path) -> io::Result<PathBuf> {
    if path.is_symlink() { fs::canonicalize(path) } else { Ok(path.to_owned()) }
}

/// A new path beside the database, under which a damaged file can be kept.
pub(super) fn path_for_damaged_file(path: &Path) -> PathBuf {
    side_file(path, &format!("{DAMAGED}{}", Timestamp::now().as_millisecond()))
}

/// Removes the damaged files that have been kept beside the database.
pub(super) fn remove_damaged_files(path: &Path) -> io::Result<()> {
    let path = &follow_link(path)?;
    let prefix = side_file(path, DAMAGED);
    for entry in fs::read_dir(folder_of(path))? {
        let other_path = entry?.path();
        if other_path.as_os_str().as_encoded_bytes().starts_with(prefix.as_os_str().as_encoded_bytes()) {
            fs::remove_file(other_path)?;
        }
    }
    Ok(())
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new("."))
}

/// Facts about a file that differ after the file has been written to or replaced.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct FileVersion {
    /// The size in bytes, which is 0 if there is no file.
    pub(super) size: u64,
    modified: Option<SystemTime>,
    #[cfg(unix)]
    inode: u64,
}

impl FileVersion {
    pub(super) fn of(path: &Path) -> Self {
        let Ok(file) = fs::metadata(path) else { return Self::default() };
        Self {
            size: file.len(),
            modified: file.modified().ok(),
            #[cfg(unix)]
            inode: file.ino(),
        }
    }
}

/// Opens a file for writing. If the file or its folder is missing, it is made so that only its owner can open it.
pub fn open_private_file(path: &Path) -> io::Result<File> {
    let mut folder = DirBuilder::new();
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    {
        folder.mode(0o700);
        options.mode(0o600);
    }
    folder.recursive(true).create(folder_of(path))?;
    options.write(true).create(true).truncate(false).open(path)
}

/// Copies a file to a new private file, and returns the new file.
pub(super) fn copy_privately(from: &Path, to: &Path) -> io::Result<File> {
    let mut source = File::open(from)?;
    let mut copy = open_private_file(to)?;
    io::copy(&mut source, &mut copy)?;
    Ok(copy)
}

/// A copy of a database, which SQLite may change freely. Dropping it removes the copy.
pub(super) struct TemporaryCopy(TempDir);

impl TemporaryCopy {
    /// Copies the database at `path`, and those of the side files with these `suffixes` that exist.
    pub(super) fn of(path: &Path, suffixes: &[&str]) -> io::Result<Self> {
        let copy = Self(TempDir::new()?);
        copy_privately(path, &copy.path())?;
        for suffix in suffixes.iter().filter(|suffix| side_file(path, suffix).exists()) {
            copy_privately(&side_file(path, suffix), &side_file(&copy.path(), suffix))?;
        }
        Ok(copy)
    }

    pub(super) fn path(&self) -> PathBuf {
        self.0.path().join("copy.db")
    }
}
