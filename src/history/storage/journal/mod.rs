//! A storage for hosts with no database: one file that only grows, with a line for each change.
//!
//! A change counts once its line end is there, so one that is cut short leaves the games as they were.
//! All games are held in memory, and each use first takes in the lines that others have added.

mod change;
mod format;
mod games;
mod memory;

use self::change::Change;
use self::format::Line;
use self::games::Games;
pub use self::memory::{MemoryFile, MemoryStorage};
use super::{Drill, Findings, Reader, Storage, StorageError, Writer};

/// Room for over 100,000 games of solitaire, played a move at a time.
const MAX_JOURNAL: usize = 256 << 20;
/// How much of the file's end is compared, to see that it is still the same file. That takes in a
/// game's two times, which come last in a line.
const TAIL: usize = 64;

/// The host sees to it that nobody else writes to the file while a [`Writer`] is alive. An error is a
/// phrase that says why, such as `it is full`.
pub trait JournalFile: Send {
    /// What messages call it.
    const PLACE: &str;

    /// Everything from `start` on; nothing if the file is shorter.
    fn read_from(&mut self, start: usize) -> Result<Vec<u8>, String>;

    /// Replaces everything from `start` on with `bytes`, for good.
    fn write_from(&mut self, start: usize, bytes: &[u8]) -> Result<(), String>;
}

#[derive(Clone, Default)]
pub struct Journal<F> {
    file: F,
    seen: Seen,
}

/// The whole lines that have been read or written, and the games that they make.
#[derive(Clone, Default)]
struct Seen {
    games: Games,
    /// These two are in the order written, those that have been replaced included.
    findings: Vec<Findings>,
    drills: Vec<Drill>,
    /// What the latest header says.
    version: u64,
    lines: usize,
    bytes: usize,
    tail: Vec<u8>,
    /// The first line that made no sense.
    damaged_line: Option<usize>,
}

impl Seen {
    fn take_in(&mut self, line: &[u8]) -> Result<(), String> {
        match format::read_header(line) {
            Some(version @ 1..=format::VERSION) => self.version = version,
            Some(version) => return Err(format!("it has format version {version}, so update this site to read it")),
            None if self.lines == 0 => return Err("its file of games is damaged, or is another program's".into()),
            None if self.apply(line).is_none() => _ = self.damaged_line.get_or_insert(self.lines + 1),
            None => {}
        }
        self.pass(line);
        Ok(())
    }

    fn apply(&mut self, line: &[u8]) -> Option<()> {
        let Line { games, findings, drills } = Line::read(line)?;
        self.findings.extend(findings);
        self.drills.extend(drills);
        games.into_iter().try_for_each(|edit| {
            let (id, summary, more) = edit.into_parts()?;
            self.games.put(id, summary, &more);
            Some(())
        })
    }

    fn pass(&mut self, lines: &[u8]) {
        self.lines += lines.iter().filter(|&&byte| byte == b'\n').count();
        self.bytes += lines.len();
        self.tail = lines[lines.len().saturating_sub(TAIL)..].to_vec();
    }
}

impl<F: JournalFile> Journal<F> {
    pub fn new(file: F) -> Self {
        Self { file, seen: Seen::default() }
    }

    fn read_new_lines(&mut self) -> Result<(), String> {
        let mut new = self.file.read_from(self.seen.bytes - self.seen.tail.len())?;
        if !new.starts_with(&self.seen.tail) {
            // The file has been removed, or replaced.
            self.seen = Seen::default();
            new = self.file.read_from(0)?;
        }
        let lines = new[self.seen.tail.len()..].split_inclusive(|&byte| byte == b'\n');
        lines.filter(|line| line.ends_with(b"\n")).try_for_each(|line| self.seen.take_in(line))
    }

    /// Writes over any line that was cut short.
    fn append(&mut self, line: &Line) -> Result<(), String> {
        // A file keeps its version for as long as it can, since a tab of the site before may still be using it.
        let needs_header = self.seen.version < line.first_version();
        let lines = if needs_header { format::header() } else { String::new() } + &line.write();
        if self.seen.bytes + lines.len() > MAX_JOURNAL {
            return Err(format!("the games would take more than the limit of {} MiB", MAX_JOURNAL >> 20));
        }
        self.file.write_from(self.seen.bytes, lines.as_bytes())?;
        self.seen.pass(lines.as_bytes());
        if needs_header {
            self.seen.version = format::VERSION;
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

    /// A damaged file can still be read as far as it makes sense, so that its games can be rescued.
    fn write(&mut self) -> Result<Box<dyn Writer + '_>, StorageError> {
        self.read_new_lines().map_err(Self::unusable)?;
        if let Some(line) = self.seen.damaged_line {
            let advice = "To keep the rest, export all games, then clear this site's data and import them";
            return Err(Self::unusable(format!("line {line} of its file of games is damaged. {advice}")));
        }
        Ok(Box::new(Change::new(self)))
    }
}
