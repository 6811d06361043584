//! The file that `--csv` writes: a row for each game, with the deal number and then each player's total.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;
use std::{mem, thread};

use anyhow::{Context, Result, bail, ensure};
use blackjack::arena::Score;
use blackjack::cards::DealNumber;
use blackjack::text::escape;

use super::SimulationArgs;
use blackjack::text::output::safe_csv_cell;

/// Buffered rows are written to the file this often, so that few are lost if the program is killed.
const FLUSH_INTERVAL: Duration = Duration::from_millis(250);

/// A buffered file that the thread that writes rows shares with the thread that flushes them.
type LockedWriter = Mutex<BufWriter<File>>;

/// The writer of a simulation's CSV file.
pub struct ScoresCsv {
    path: PathBuf,
    append: bool,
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
        let before_first_row = if args.append && has_content {
            let new_deals = args.seed.get()..args.seed.get() + args.games;
            let context = || format!("cannot add to {}", path.display());
            check_can_append(path, &columns, &new_deals).with_context(context)?;
            if ends_with_newline(path).with_context(context)? { Vec::new() } else { b"\n".to_vec() }
        } else {
            let mut header = csv::Writer::from_writer(Vec::new());
            header.write_record(&columns)?;
            header.into_inner()?
        };
        Ok(Self { path: path.to_owned(), append: args.append, before_first_row, writer: None })
    }

    /// Adds the row for one game: its deal number, and each player's total. The first call opens the file.
    pub fn write_row(&mut self, deal: DealNumber, scores: &[Score]) -> io::Result<()> {
        let mut row = mem::take(&mut self.before_first_row);
        write!(row, "{deal}")?;
        for score in scores {
            write!(row, ",{}", score.total())?;
        }
        row.push(b'\n');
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

/// Checks that the existing CSV file at `path` has exactly these `columns`, and has no row for any of `new_deals`.
/// Otherwise appending would put scores under the wrong player, or count the same games twice.
fn check_can_append(path: &Path, columns: &[String], new_deals: &Range<u64>) -> Result<()> {
    let mut reader = csv::ReaderBuilder::new().flexible(true).from_path(path)?;
    ensure!(
        reader.byte_headers()? == columns,
        "its header is not `{}`; name the same players in the same order",
        escape(&columns.join(","))
    );

    let mut first_repeated_deal = None;
    let mut highest_deal = 0;
    for row in reader.into_byte_records() {
        let Some(deal) = row?.get(0).and_then(parse_deal_cell) else { continue };
        if first_repeated_deal.is_none() && new_deals.contains(&deal) {
            first_repeated_deal = Some(deal);
        }
        highest_deal = highest_deal.max(deal);
    }
    if let Some(deal) = first_repeated_deal {
        bail!("it has deal {deal} already; to go on after its last, use --seed {}", highest_deal + 1);
    }
    Ok(())
}

/// Reads a CSV cell as a deal number. `2.0` counts as 2, because data tools write whole numbers back that way.
/// Returns `None` for any other cell, such as the label of a row of totals that someone has added.
fn parse_deal_cell(cell: &[u8]) -> Option<u64> {
    let number: f64 = str::from_utf8(cell).ok()?.trim().parse().ok()?;
    // Rust prints a whole `f64` without decimals, so only whole numbers pass this second parse.
    let deal: DealNumber = number.to_string().parse().ok()?;
    Some(deal.get())
}

/// Whether the last byte of the file at `path` is a newline. The file must not be empty.
fn ends_with_newline(path: &Path) -> io::Result<bool> {
    let mut file = File::open(path)?;
    file.seek(SeekFrom::End(-1))?;
    let mut last_byte = [0];
    file.read_exact(&mut last_byte)?;
    Ok(last_byte == *b"\n")
}
