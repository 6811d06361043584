//! Opening the database without ever harming it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rusqlite::Connection;
use rusqlite_migration::{M, Migrations};

/// Released migrations never change: a new version adds one.
const MIGRATIONS: &[M<'_>] = &[M::up(include_str!("schema-1.sql"))];
const APPLICATION_ID: i64 = 0x424c_4a52;
/// A database up to this size is checked whole on opening. In a larger one, that would be felt, so
/// damage is found when a query meets it.
const CHECKED_UP_TO: u64 = 8 << 20;
/// How long to wait for another program's write.
const PATIENCE: Duration = Duration::from_secs(10);

pub(super) fn path() -> Result<PathBuf> {
    let folder = match std::env::var_os("BLACKJACK_DATA_DIR").filter(|folder| !folder.is_empty()) {
        Some(folder) => folder.into(),
        None => {
            let folders = directories::ProjectDirs::from("", "", "blackjack");
            folders.context("there is no home folder: set BLACKJACK_DATA_DIR")?.data_local_dir().to_owned()
        }
    };
    Ok(std::path::absolute(folder)?.join("games.db"))
}

pub(super) fn open(path: &Path) -> Result<Connection> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut connection = Connection::open(path)?;
    connection.busy_timeout(PATIENCE)?;
    if version(&connection, path)? < MIGRATIONS.len() {
        // Programs that start together take turns here; the later ones find nothing left to do.
        let lock = File::create(path.with_extension("lock"))?;
        lock.lock()?;
        use_write_ahead_log(&connection)?;
        Migrations::from_slice(MIGRATIONS).to_latest(&mut connection)?;
    }
    // With a write-ahead log this survives any crash of the program, and a move need not wait for the disk.
    connection.pragma_update(None, "synchronous", "NORMAL")?;
    Ok(connection)
}

/// A database with no games, for reading when there is no file yet.
pub(super) fn empty() -> Result<Connection> {
    let mut connection = Connection::open_in_memory()?;
    Migrations::from_slice(MIGRATIONS).to_latest(&mut connection)?;
    Ok(connection)
}

/// The schema's version, once it is clear that the file is ours to write to.
fn version(connection: &Connection, path: &Path) -> Result<usize> {
    let facts = "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema)
                 FROM pragma_user_version, pragma_application_id";
    let (version, application, objects): (u32, i64, i64) =
        connection.query_row(facts, [], |row| row.try_into()).map_err(diagnose)?;
    ensure!(version as usize <= MIGRATIONS.len(), "it is from a newer version of blackjack, and was left untouched");
    ensure!(application == APPLICATION_ID || objects == 0, "it is another program's database, and was left untouched");
    let size = fs::metadata(path)?.len();
    // SQLite takes a file of one byte for an empty database.
    ensure!(size != 1, DAMAGED);
    if size <= CHECKED_UP_TO {
        let verdict: String = connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0)).map_err(diagnose)?;
        ensure!(verdict == "ok", DAMAGED);
    }
    Ok(version as usize)
}

const DAMAGED: &str = "it is damaged, and was left untouched";

pub(super) fn is_damage(error: &rusqlite::Error) -> bool {
    use rusqlite::ErrorCode::{DatabaseCorrupt, NotADatabase};
    matches!(error.sqlite_error_code(), Some(DatabaseCorrupt | NotADatabase))
}

fn diagnose(error: rusqlite::Error) -> anyhow::Error {
    if is_damage(&error) { anyhow::anyhow!(DAMAGED) } else { error.into() }
}

/// SQLite does not always wait for other connections when it changes the journal mode.
fn use_write_ahead_log(connection: &Connection) -> rusqlite::Result<()> {
    let started = std::time::Instant::now();
    loop {
        match connection.pragma_update(None, "journal_mode", "WAL") {
            Err(error)
                if error.sqlite_error_code() == Some(rusqlite::ErrorCode::DatabaseBusy)
                    && started.elapsed() < PATIENCE =>
            {
                std::thread::sleep(Duration::from_millis(5));
            }
            done => return done,
        }
    }
}
