//! `--csv`: a row for each game.

use std::fs::{File, OpenOptions};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use blackjack::arena::Score;
use blackjack::cards::DealNumber;
use blackjack::text::escape;

use super::RunArgs;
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
    /// The columns are the deal and then the players. This finds what would go wrong, but changes no file.
    pub fn new(path: &Path, run: &RunArgs) -> Result<Self> {
        let players = run.players.0.iter().map(|player| as_cell(player.name()));
        let columns: Vec<_> = ["deal".to_owned()].into_iter().chain(players).collect();
        let mut header = csv::Writer::from_writer(Vec::new());
        header.write_record(&columns)?;
        let mut rows = Self { path: path.to_owned(), append: run.append, opening: header.into_inner()?, file: None };
        check_writable(path).map_err(|error| rows.failure(&error))?;
        if run.append && path.metadata().is_ok_and(|found| found.is_file() && found.len() > 0) {
            let deals = run.seed.get()..run.seed.get() + run.games;
            let checked = continuation(path, &columns, &deals);
            rows.opening = checked.with_context(|| format!("cannot add to {}", path.display()))?;
        }
        Ok(rows)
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

fn check_writable(path: &Path) -> io::Result<()> {
    match path.symlink_metadata() {
        Ok(found) if found.is_file() || found.is_dir() => OpenOptions::new().write(true).open(path).map(drop),
        // Opening a pipe and closing it again would end it.
        Ok(_) => Ok(()),
        Err(_) => File::create_new(path).map(drop).and_then(|()| std::fs::remove_file(path)),
    }
}

/// Checks that the file has these columns and none of these deals, and returns what it needs before another row.
fn continuation(path: &Path, columns: &[String], deals: &Range<u64>) -> Result<Vec<u8>> {
    let mut file = File::open(path)?;
    let has_columns = csv::Reader::from_reader((&file).take(MAX_HEADER)).byte_headers()? == columns;
    ensure!(has_columns, "its header is not `{}`; name the same players in the same order", escape(&columns.join(",")));

    file.rewind()?;
    let (mut repeated, mut highest) = (None, 0);
    for row in csv::ReaderBuilder::new().flexible(true).from_reader(&file).into_byte_records() {
        if let Some(deal) = row?.get(0).and_then(deal_in) {
            (repeated, highest) = (repeated.or(deals.contains(&deal).then_some(deal)), highest.max(deal));
        }
    }
    if let Some(deal) = repeated {
        bail!("it has deal {deal} already; to go on after its last, use --seed {}", highest + 1);
    }

    let mut last = [0];
    file.seek(SeekFrom::End(-1)).and_then(|_| file.read_exact(&mut last))?;
    Ok(if last == *b"\n" { Vec::new() } else { b"\n".into() })
}

/// Data tools write 2 back as `2.0`. A row of totals, or any other that someone has added, has no deal.
fn deal_in(cell: &[u8]) -> Option<u64> {
    let number: f64 = str::from_utf8(cell).ok()?.trim().parse().ok()?;
    number.to_string().parse().ok().map(DealNumber::get)
}
