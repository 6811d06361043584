//! `--csv`: a row for each game.

use std::fs::{File, OpenOptions};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use blackjack::arena::Score;
use blackjack::cards::DealNumber;

use crate::text::as_cell;

/// At most this much is lost if the program is killed.
const FLUSH_EVERY: Duration = Duration::from_millis(250);

/// Far above a header of 32 long commands.
const MAX_HEADER: u64 = 16 << 20;

type Shared = Arc<Mutex<BufWriter<File>>>;

pub struct Rows {
    path: PathBuf,
    append: bool,
    /// What goes before the first row: the header, or a line end that the file lacks.
    opening: Vec<u8>,
    /// Opened when the first game has finished, so that a run that fails at once leaves an old file alone.
    file: Option<Shared>,
}

impl Rows {
    /// The columns are the deal and then the `players`. Nothing is written yet.
    pub fn new<'a>(path: &Path, append: bool, players: impl Iterator<Item = &'a str>) -> Result<Self> {
        let columns: Vec<_> = ["deal".to_owned()].into_iter().chain(players.map(as_cell)).collect();
        let mut header = csv::Writer::from_writer(Vec::new());
        header.write_record(&columns)?;
        let mut opening = header.into_inner()?;
        if append && path.metadata().is_ok_and(|found| found.is_file() && found.len() > 0) {
            opening = continuation(path, &columns).with_context(|| format!("cannot add to {}", path.display()))?;
        }
        Ok(Self { path: path.to_owned(), append, opening, file: None })
    }

    pub fn write(&mut self, deal: DealNumber, scores: &[Score]) -> io::Result<()> {
        self.write_whole(deal, scores).map_err(|error| self.failure(&error))
    }

    pub fn finish(self) -> io::Result<()> {
        self.file.as_ref().map_or(Ok(()), |file| lock(file).flush()).map_err(|error| self.failure(&error))
    }

    /// A row goes into the buffer in one piece, so that the file never ends in the middle of one.
    fn write_whole(&mut self, deal: DealNumber, scores: &[Score]) -> io::Result<()> {
        let mut row = std::mem::take(&mut self.opening);
        write!(row, "{deal}")?;
        scores.iter().try_for_each(|score| write!(row, ",{}", score.total()))?;
        row.push(b'\n');
        let file = match &self.file {
            Some(file) => file,
            None => self.file.insert(self.open()?),
        };
        lock(file).write_all(&row)
    }

    fn open(&self) -> io::Result<Shared> {
        let file =
            OpenOptions::new().create(true).write(true).append(self.append).truncate(!self.append).open(&self.path)?;
        let shared = Arc::new(Mutex::new(BufWriter::new(file)));
        let watched = Arc::downgrade(&shared);
        thread::Builder::new().spawn(move || {
            // What cannot be written stays in the buffer, so a later write or `finish` reports it.
            while watched.upgrade().is_some_and(|file| lock(&file).flush().is_ok()) {
                thread::sleep(FLUSH_EVERY);
            }
        })?;
        Ok(shared)
    }

    fn failure(&self, error: &io::Error) -> io::Error {
        io::Error::other(format!("cannot write {}: {error}", self.path.display()))
    }
}

fn lock(file: &Shared) -> MutexGuard<'_, BufWriter<File>> {
    file.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Checks that the file has these columns, and returns what it needs before another row.
fn continuation(path: &Path, columns: &[String]) -> Result<Vec<u8>> {
    let mut file = File::open(path)?;
    let has_columns = csv::Reader::from_reader((&file).take(MAX_HEADER)).byte_headers()? == columns;
    ensure!(
        has_columns,
        "its header is not `{}`; name the same players in the same order",
        blackjack::escape(&columns.join(","))
    );
    let mut last = [0];
    file.seek(SeekFrom::End(-1)).and_then(|_| file.read_exact(&mut last))?;
    Ok(if last == *b"\n" { Vec::new() } else { b"\n".into() })
}
