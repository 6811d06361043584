//! The files that a crash leaves beside the database.
//!
//! SQLite applies such a file to whatever database has the right name. If the person has copied a backup there since
//! the crash, that would damage the backup. So a file that belongs to another database is taken away first.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use rusqlite::Connection;

use super::error::DatabaseError;
use super::files::{self, FileVersion, JOURNAL, LOG_INDEX, TemporaryCopy, WRITE_AHEAD_LOG, side_file};
use super::schema;

/// The first bytes of a journal that SQLite would apply. The offsets below are from SQLite's "Database File Format".
const JOURNAL_MAGIC: [u8; 8] = [0xd9, 0xd5, 0x05, 0xf9, 0x20, 0xa1, 0x63, 0xd7];
const RECORD_COUNT_OFFSET: usize = 8;
const ORIGINAL_PAGE_COUNT_OFFSET: usize = 16;
const HEADER_SIZE_OFFSET: usize = 20;
const PAGE_SIZE_OFFSET: usize = 24;
/// Where the first page of a database has its change counter, which every write raises by one.
const CHANGE_COUNTER_OFFSET: usize = 24;

/// Removes a rollback journal that another database has left. Such a journal holds only old pages of that database.
pub(super) fn remove_foreign_journal(path: &Path) -> io::Result<()> {
    let journal_path = side_file(path, JOURNAL);
    let Ok(journal) = fs::read(&journal_path) else { return Ok(()) };
    let (Some(before_write), Some(now)) = (counter_before_write(&journal), counter_of_file(path)) else {
        return Ok(());
    };
    // The crash came either before or after the write reached the first page.
    let belongs_here = now == before_write || now == before_write.wrapping_add(1);
    // If the journal has changed meanwhile, another program is writing, and there was no crash.
    if !belongs_here && fs::read(&journal_path).is_ok_and(|again| again == journal) {
        fs::remove_file(journal_path)?;
    }
    Ok(())
}

/// The change counter that the database had when the write of this journal began, if the journal tells.
fn counter_before_write(journal: &[u8]) -> Option<u32> {
    if !journal.starts_with(&JOURNAL_MAGIC) {
        return None;
    }
    if number_at(journal, ORIGINAL_PAGE_COUNT_OFFSET)? == 0 {
        return Some(0);
    }
    // A record is a page's number, the page as it was before the write, and a checksum.
    let record_size = (number_at(journal, PAGE_SIZE_OFFSET)? as usize).checked_add(8)?;
    let records = journal.get(number_at(journal, HEADER_SIZE_OFFSET)? as usize..)?.chunks_exact(record_size);
    let record_count = number_at(journal, RECORD_COUNT_OFFSET)? as usize;
    let first_page = records.take(record_count).find(|record| number_at(record, 0) == Some(1))?;
    number_at(first_page, 4 + CHANGE_COUNTER_OFFSET)
}

fn counter_of_file(path: &Path) -> Option<u32> {
    let mut header = [0; CHANGE_COUNTER_OFFSET + 4];
    File::open(path).ok()?.read_exact(&mut header).ok()?;
    number_at(&header, CHANGE_COUNTER_OFFSET)
}

/// The big-endian number of four bytes at `offset`.
fn number_at(bytes: &[u8], offset: usize) -> Option<u32> {
    Some(u32::from_be_bytes(*bytes.get(offset..)?.first_chunk()?))
}

/// Deals with a write-ahead log that release 1.0 or 1.1 has left. A log does not name its database, so it is tried on
/// a copy. If the database is whole only without the log, the log is set aside. Otherwise SQLite will apply it.
pub(super) fn set_aside_foreign_log(path: &Path) -> Result<(), DatabaseError> {
    let log_path = side_file(path, WRITE_AHEAD_LOG);
    let log = FileVersion::of(&log_path);
    if log.size == 0 {
        return Ok(());
    }
    if FileVersion::of(path).size > 0 {
        let with_log = check_copy(path, &[WRITE_AHEAD_LOG]);
        if with_log.is_ok() || FileVersion::of(&log_path) != log {
            // A log that has changed meanwhile belongs to a program that is running.
            return Ok(());
        } else if with_log != Err(DatabaseError::Damaged) {
            return with_log;
        }
        check_copy(path, &[])?;
    }
    Ok(set_aside_log(path, &files::path_for_damaged_file(path))?)
}

/// Checks a copy of the database together with the side files that have these `suffixes`.
fn check_copy(path: &Path, suffixes: &[&str]) -> Result<(), DatabaseError> {
    let copy = TemporaryCopy::of(path, suffixes)?;
    let connection = Connection::open(copy.path())?;
    schema::version(&connection)?;
    schema::check_pages(&connection)
}

/// Moves the write-ahead log of the database at `path`, if it has one, to lie beside `new_path`.
pub(super) fn set_aside_log(path: &Path, new_path: &Path) -> io::Result<()> {
    for suffix in [WRITE_AHEAD_LOG, LOG_INDEX] {
        if side_file(path, suffix).exists() {
            fs::rename(side_file(path, suffix), side_file(new_path, suffix))?;
        }
    }
    Ok(())
}
