//! The static site's storage: one file that only grows, with a line for each change.
//!
//! It is a file and not IndexedDB, because a [`Storage`] must know at once whether a write worked.
//!
//! A change counts only when its line end has been written, so a line that is cut short changes nothing.
//! All games are held in memory. Each use of the journal first reads the lines that other tabs have added.

mod change;
mod format;
mod games;
mod memory;

use self::change::Change;
use self::format::JournalLine;
use self::games::Games;
pub use self::memory::{MemoryFile, MemoryStorage};
use super::{Drill, Findings, Reader, Storage, StorageError, Writer};

/// This many bytes are enough for over 100,000 games of solitaire, saved a move at a time.
const MAX_JOURNAL: usize = 256 << 20;
/// How many bytes at the end of the file are compared, to see whether it is still the same file. These bytes include
/// a game's two times, which come last in a line.
const TAIL_LENGTH: usize = 64;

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
}

/// What the journal holds, according to the complete lines that have been read or written so far.
#[derive(Clone, Default)]
struct Contents {
    games: Games,
    /// All findings in the order of writing, including any that later findings replace.
    findings: Vec<Findings>,
    /// All drills in the order of writing, including any that a later drill replaces.
    drills: Vec<Drill>,
    /// The format version in the latest header.
    version: u64,
    line_count: usize,
    byte_count: usize,
    /// The last bytes of the last line.
    tail: Vec<u8>,
    /// The number of the first line that could not be read.
    damaged_line: Option<usize>,
}

impl Contents {
    /// Reads the next line of the file, which is a header or a change. A damaged change is noted and skipped.
    fn read_line(&mut self, line: &[u8]) -> Result<(), String> {
        match format::read_header(line) {
            Some(version @ 1..=format::VERSION) => self.version = version,
            Some(version) => return Err(format!("it has format version {version}, so update this site to read it")),
            None if self.line_count == 0 => return Err("its file of games is damaged, or is another program's".into()),
            None => {
                let is_damaged = self.apply_change(line).is_none();
                if is_damaged && self.damaged_line.is_none() {
                    self.damaged_line = Some(self.line_count + 1);
                }
            }
        }
        self.advance_over(line);
        Ok(())
    }

    /// Applies the change that a line holds. Returns `None` if the line is damaged.
    fn apply_change(&mut self, line: &[u8]) -> Option<()> {
        let JournalLine { games, findings, drills } = JournalLine::read(line)?;
        self.findings.extend(findings);
        self.drills.extend(drills);
        for edit in games {
            let (id, summary, more) = edit.into_parts()?;
            self.games.put(id, summary, &more);
        }
        Some(())
    }

    /// Notes that the file goes on with these complete lines.
    fn advance_over(&mut self, lines: &[u8]) {
        self.line_count += lines.iter().filter(|&&byte| byte == b'\n').count();
        self.byte_count += lines.len();
        self.tail = lines[lines.len().saturating_sub(TAIL_LENGTH)..].to_vec();
    }
}

impl<F: JournalFile> Journal<F> {
    pub fn new(file: F) -> Self {
        Self { file, contents: Contents::default() }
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
        for line in lines.filter(|line| line.ends_with(b"\n")) {
            self.contents.read_line(line)?;
        }
        Ok(())
    }

    /// Writes a change after the last complete line, and so over any line that was cut short.
    fn append(&mut self, line: &JournalLine) -> Result<(), String> {
        // The file keeps its version for as long as it can, because a tab with the older site may still be using it.
        let needs_header = self.contents.version < line.lowest_version();
        let lines = if needs_header { format::header() } else { String::new() } + &line.write();
        if self.contents.byte_count + lines.len() > MAX_JOURNAL {
            return Err(format!("the games would take more than the limit of {} MiB", MAX_JOURNAL >> 20));
        }
        self.file.write_from(self.contents.byte_count, lines.as_bytes())?;
        self.contents.advance_over(lines.as_bytes());
        if needs_header {
            self.contents.version = format::VERSION;
        }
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

    /// Refuses to write to a damaged file. Such a file can still be read, so that its games can be rescued.
    fn write(&mut self) -> Result<Box<dyn Writer + '_>, StorageError> {
        self.read_new_lines().map_err(Self::unusable)?;
        if let Some(line) = self.contents.damaged_line {
            let advice = "To keep the rest, export all games, then clear this site's data and import them";
            return Err(Self::unusable(format!("line {line} of its file of games is damaged. {advice}")));
        }
        Ok(Box::new(Change::new(self)))
    }
}
