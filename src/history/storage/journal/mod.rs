//! The static site's storage: one file that only grows, with a line for each change.
//!
//! It is a file and not IndexedDB, because a [`Storage`] must know at once whether a write worked.
//!
//! A change counts only when its line end has been written, so a line that is cut short changes nothing.
//! A damaged line stays in the file as it is, and whatever can be read of it counts.
//! All games are held in memory. Each use of the journal first reads the lines that other tabs have added.

mod change;
mod contents;
mod format;
mod games;
mod memory;

use self::change::Change;
use self::contents::Contents;
use self::format::JournalLine;
pub use self::memory::{MemoryFile, MemoryStorage};
use super::{Reader, Repair, Storage, StorageError, Writer};

/// This many bytes are enough for over 100,000 games of solitaire, saved a move at a time.
const MAX_JOURNAL: usize = 256 << 20;

/// The file that holds a journal. The front end must ensure that nobody else writes to the file while a [`Writer`]
/// exists. An error is a phrase that gives the cause, such as `it is full`.
pub trait JournalFile: Send {
    /// What messages call the file.
    const PLACE: &str;

    /// Reads every byte from `start` on. Returns no bytes if the file is shorter than that.
    fn read_from(&mut self, start: usize) -> Result<Vec<u8>, String>;

    /// Replaces everything from `start` on with `bytes`, and makes the change permanent.
    fn write_from(&mut self, start: usize, bytes: &[u8]) -> Result<(), String>;
}

/// A [`Storage`] in a [`JournalFile`].
#[derive(Clone, Default)]
pub struct Journal<F> {
    file: F,
    contents: Contents,
    /// How many damaged lines [`Storage::take_repair`] has told about.
    reported_damage: usize,
}

impl<F: JournalFile> Journal<F> {
    pub fn new(file: F) -> Self {
        Self { file, contents: Contents::default(), reported_damage: 0 }
    }

    /// Reads the lines that were added since the last call. If the file is no longer the same, it is read from the start.
    fn read_new_lines(&mut self) -> Result<(), String> {
        let mut new = self.file.read_from(self.contents.byte_count - self.contents.tail.len())?;
        if !new.starts_with(&self.contents.tail) {
            // The file has been removed, or replaced.
            self.contents = Contents::default();
            new = self.file.read_from(0)?;
        }
        let lines = new[self.contents.tail.len()..].split_inclusive(|&byte| byte == b'\n');
        // A write that was cut short has left only plain text. Any other bytes after the last line end are damage.
        let is_cut_short = |line: &[u8]| line.iter().all(|byte| (b' '..=b'~').contains(byte));
        for line in lines.filter(|line| line.ends_with(b"\n") || !is_cut_short(line)) {
            self.contents.read_line(line)?;
        }
        Ok(())
    }

    /// Writes a change after the last complete line, and so over any line that was cut short.
    fn append(&mut self, line: &mut JournalLine) -> Result<(), String> {
        let reported_damage = self.reported_damage.min(self.contents.damaged_lines);
        if reported_damage > self.contents.reported_damage {
            line.reported_damage = reported_damage;
        }
        let mut lines = String::new();
        if self.contents.tail.last().is_some_and(|&byte| byte != b'\n') {
            lines.push('\n');
        }
        // A file keeps its version for as long as it can, because a tab with the older site may still be using it.
        let version = match self.contents.version {
            0 => format::VERSION,
            version => version.max(line.lowest_version()),
        };
        if version != self.contents.version {
            lines += &format::header(version);
        }
        lines += &line.write();
        if self.contents.byte_count + lines.len() > MAX_JOURNAL {
            return Err(format!("the games would take more than the limit of {} MiB", MAX_JOURNAL >> 20));
        }
        self.file.write_from(self.contents.byte_count, lines.as_bytes())?;
        self.contents.advance_over(lines.as_bytes());
        self.contents.version = version;
        Ok(())
    }

    fn unusable(why: String) -> StorageError {
        StorageError::Unusable { place: F::PLACE.into(), why }
    }
}

impl<F: JournalFile> Storage for Journal<F> {
    fn read(&mut self) -> Result<Box<dyn Reader + '_>, StorageError> {
        self.read_new_lines().map_err(Self::unusable)?;
        Ok(Box::new(Change::new(self)))
    }

    fn write(&mut self) -> Result<Box<dyn Writer + '_>, StorageError> {
        self.read_new_lines().map_err(Self::unusable)?;
        Ok(Box::new(Change::new(self)))
    }

    fn take_repair(&mut self) -> Option<Repair> {
        let already_reported = self.reported_damage.max(self.contents.reported_damage);
        self.reported_damage = self.contents.damaged_lines;
        (self.contents.damaged_lines > already_reported).then(|| Repair {
            message: format!(
                "Some moves in {} were damaged and may be missing (importing a backup brings them back). \
                 Everything else is safe, and saving still works.",
                F::PLACE
            ),
        })
    }
}
