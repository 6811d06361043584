//! Writing a file so that an older file of that name is replaced only by a whole one.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// A file that is written under a temporary name. If it is dropped before [`Self::finish`], nothing is left of it.
pub struct WholeFile {
    file: File,
    /// This is `None` for a device or a pipe, such as `/dev/stdout`, which is written to directly.
    temporary_path: Option<TempPath>,
    final_path: PathBuf,
}

impl WholeFile {
    /// Starts a file for `path`. A new file is private to its owner, and a replaced file keeps its permissions.
    pub fn create(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return Ok(Self { file: File::create(path)?, temporary_path: None, final_path: path.into() });
        }
        // If the path is a link, the file that it leads to is replaced.
        let final_path = if existing.is_some() { fs::canonicalize(path)? } else { std::path::absolute(path)? };
        let folder = final_path.parent().ok_or(io::ErrorKind::InvalidInput)?;
        if !folder.is_dir() {
            return Err(io::Error::other("its folder does not exist"));
        }
        // The error of `tempfile` would name a file that the user has never heard of.
        let temporary = tempfile::NamedTempFile::new_in(folder).map_err(|error| io::Error::from(error.kind()))?;
        let (file, temporary_path) = temporary.into_parts();
        if let Some(existing) = existing {
            if existing.permissions().readonly() {
                return Err(io::Error::other("it is read-only"));
            }
            file.set_permissions(existing.permissions())?;
        }
        Ok(Self { file, temporary_path: Some(temporary_path), final_path })
    }

    pub fn replaces_a_file(&self) -> bool {
        self.temporary_path.is_some() && self.final_path.exists()
    }

    /// Puts the file in its place.
    pub fn finish(self) -> io::Result<()> {
        let Some(temporary_path) = self.temporary_path else { return Ok(()) };
        self.file.sync_all()?;
        Ok(temporary_path.persist(self.final_path)?)
    }

    /// Leaves the older file as it is, and puts the new file beside it, as `games.new-1.json` beside `games.json`.
    /// Returns the new file's path.
    pub fn keep_beside(mut self) -> io::Result<PathBuf> {
        let old_path = self.final_path.clone();
        let extension = old_path.extension().unwrap_or("json".as_ref()).to_string_lossy();
        let mut number = 1;
        while self.final_path.exists() {
            self.final_path = old_path.with_extension(format!("new-{number}.{extension}"));
            number += 1;
        }
        let path = self.final_path.clone();
        self.finish()?;
        Ok(path)
    }
}

impl Write for WholeFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
