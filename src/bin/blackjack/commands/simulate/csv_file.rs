//! The file that `--csv` writes: a row for each game, with the deal number and then each player's total.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;
use std::{mem, thread};

use anyhow::{Context, Result};
use blackjack::arena::Score;
use blackjack::cards::DealNumber;

use super::SimulationArgs;
use super::existing_csv::{CsvStyle, check_can_append};
use blackjack::text::output::safe_csv_cell;

/// Buffered rows are written to the file this often, so that few are lost if the program is killed.
const FLUSH_INTERVAL: Duration = Duration::from_millis(250);

/// A buffered file that the thread that writes rows shares with the thread that flushes them.
type LockedWriter = Mutex<BufWriter<File>>;

/// The writer of a simulation's CSV file.
pub struct ScoresCsv {
    path: PathBuf,
    append: bool,
    style: CsvStyle,
    /// The bytes that still have to go before the first row: the header, or a newline that an existing file lacks.
    before_first_row: Vec<u8>,
    /// The file is opened only for the first row, so that a run that fails at once leaves an existing file alone.
    writer: Option<Arc<LockedWriter>>,
}

impl ScoresCsv {
    /// Gets ready to write the CSV file at `path`, without changing any file yet. Fails if the file cannot be written,
    /// or if `--append` was given and the new rows do not fit the existing ones.
    pub fn prepare(path: &Path, args: &SimulationArgs) -> Result<Self> {
        check_writable(path).map_err(|error| write_error(path, &error))?;
        let mut columns = vec!["deal".to_owned()];
        columns.extend(args.players.in_order.iter().map(|player| safe_csv_cell(player.name())));

        let has_content = path.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0);
        let mut style = CsvStyle::plain(columns.len());
        let before_first_row = if args.append && has_content {
            let new_deals = args.seed.get()..args.seed.get() + args.games;
            let context = || format!("cannot add to {}", path.display());
            style = check_can_append(path, &columns, &new_deals).with_context(context)?;
            let is_line_ended = ends_with_line_end(path, &style).with_context(context)?;
            if is_line_ended { Vec::new() } else { style.encode(style.line_end.into()) }
        } else {
            let mut header = csv::Writer::from_writer(Vec::new());
            header.write_record(&columns)?;
            header.into_inner()?
        };
        Ok(Self { path: path.to_owned(), append: args.append, style, before_first_row, writer: None })
    }

    /// Adds the row for one game: its deal number, and each player's total. The first call opens the file.
    pub fn write_row(&mut self, deal: DealNumber, scores: &[Score]) -> io::Result<()> {
        let mut cells = vec![deal.to_string()];
        cells.extend(scores.iter().map(|score| score.total().to_string()));
        cells.resize(self.style.width, String::new());
        let mut row = mem::take(&mut self.before_first_row);
        row.extend(self.style.encode(cells.join(&self.style.delimiter.to_string()) + self.style.line_end));
        // The row goes into the buffer in one piece, so that the file never ends in the middle of a row.
        self.write_bytes(&row).map_err(|error| write_error(&self.path, &error))
    }

    /// Writes any rows that are still in the buffer to the file, and closes it.
    pub fn finish(self) -> io::Result<()> {
        match &self.writer {
            Some(writer) => lock_writer(writer).flush().map_err(|error| write_error(&self.path, &error)),
            None => Ok(()),
        }
    }

    /// Writes `bytes` to the file's buffer, after opening the file if it is not open yet.
    fn write_bytes(&mut self, bytes: &[u8]) -> io::Result<()> {
        let writer = match &self.writer {
            Some(writer) => writer,
            None => self.writer.insert(self.open()?),
        };
        lock_writer(writer).write_all(bytes)
    }

    /// Opens or creates the file, empties it unless rows are to be appended, and starts a thread that flushes it
    /// regularly.
    fn open(&self) -> io::Result<Arc<LockedWriter>> {
        let file =
            OpenOptions::new().create(true).write(true).append(self.append).truncate(!self.append).open(&self.path)?;
        let writer = Arc::new(Mutex::new(BufWriter::new(file)));
        let weak_writer = Arc::downgrade(&writer);
        thread::Builder::new().spawn(move || flush_regularly(&weak_writer))?;
        Ok(writer)
    }
}

/// Flushes the writer every [`FLUSH_INTERVAL`], until the writer is dropped or a flush fails.
fn flush_regularly(weak_writer: &Weak<LockedWriter>) {
    while let Some(writer) = weak_writer.upgrade() {
        // What cannot be written stays in the buffer, so a later write or `finish` reports the error.
        if lock_writer(&writer).flush().is_err() {
            return;
        }
        // This thread must not keep the file open while it sleeps.
        drop(writer);
        thread::sleep(FLUSH_INTERVAL);
    }
}

/// Locks the writer, even if another thread panicked while it held the lock.
fn lock_writer(writer: &LockedWriter) -> MutexGuard<'_, BufWriter<File>> {
    writer.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Wraps `error` in a message that says which file could not be written.
fn write_error(path: &Path, error: &io::Error) -> io::Error {
    io::Error::other(format!("cannot write {}: {error}", path.display()))
}

/// Checks that a file at `path` could be written, without changing an existing file or leaving a new one behind.
fn check_writable(path: &Path) -> io::Result<()> {
    match path.symlink_metadata() {
        Ok(metadata) if metadata.is_file() || metadata.is_dir() => {
            OpenOptions::new().write(true).open(path)?;
        }
        // Anything else may be a named pipe, whose reader would stop if the pipe were opened and closed again.
        Ok(_) => {}
        Err(_) => {
            File::create_new(path)?;
            fs::remove_file(path)?;
        }
    }
    Ok(())
}

/// Whether the file at `path` ends with a line end, when written in `style`. The file must not be empty.
fn ends_with_line_end(path: &Path, style: &CsvStyle) -> io::Result<bool> {
    let line_ends = ["\n", "\r"].map(|line_end| style.encode(line_end.into()));
    let mut file = File::open(path)?;
    file.seek(SeekFrom::End(-(line_ends[0].len() as i64)))?;
    let mut end = Vec::new();
    file.read_to_end(&mut end)?;
    Ok(line_ends.contains(&end))
}
