//! Telling whether a database is ours and undamaged, and bringing it up to date.

use rusqlite::Connection;
use rusqlite_migration::{M, Migrations};

use super::error::DatabaseError;

/// Released migrations never change: a new version adds one.
const MIGRATIONS: &[M<'_>] =
    &[M::up(include_str!("schema-1.sql")), M::up(include_str!("schema-2.sql")), M::up(include_str!("schema-3.sql"))];
/// The columns that `games` has had since version 2. An older file is never tested for a column that was added later.
const VERSION_2_COLUMNS: &str = "bots, deal, deck, started, daily, played, repeated, helped, coached, moves, finished, \
                                 score, rounds, won, score_before_help, rounds_before_help, won_before_help";
const APPLICATION_ID: i64 = 0x424c_4a52;

/// Whether the file has the latest schema. Fails if it is another program's file, is newer, or lacks a table or column.
pub(super) fn is_current(connection: &Connection) -> Result<bool, DatabaseError> {
    let facts = "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema)
                 FROM pragma_user_version, pragma_application_id";
    let (version, application, objects): (u32, i64, i64) = connection.query_row(facts, [], |row| row.try_into())?;
    if application != APPLICATION_ID && objects > 0 {
        return Err(DatabaseError::Foreign);
    }
    let needed = match version as usize {
        0 => return Ok(false),
        1 => "1 FROM games, steps".into(),
        2 => format!("{VERSION_2_COLUMNS} FROM games, (SELECT 1 FROM steps)"),
        newer if newer > MIGRATIONS.len() => return Err(DatabaseError::Newer),
        _ => format!("{VERSION_2_COLUMNS} FROM games, (SELECT 1 FROM steps, findings, drills)"),
    };
    // A file that lacks what its version should have must not be migrated either.
    connection.prepare(&format!("SELECT {needed}")).map_err(|_| DatabaseError::Damaged)?;
    Ok(version as usize == MIGRATIONS.len())
}

/// Checks that the database is ours and undamaged. Every page is read only if `whole` is set, or before a migration.
pub(super) fn check(connection: &Connection, whole: bool) -> Result<(), DatabaseError> {
    if !is_current(connection)? || whole {
        let result: String = connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
        if result != "ok" {
            return Err(DatabaseError::Damaged);
        }
    }
    Ok(())
}

/// Brings the schema up to the latest version. Call this only after [`is_current`] has found the file to be ours.
///
/// One transaction does it all, so a program that is killed halfway leaves the old version.
pub(super) fn migrate(connection: &mut Connection) -> Result<(), DatabaseError> {
    match Migrations::from_slice(MIGRATIONS).to_latest(connection) {
        Ok(()) => Ok(()),
        // Another program got there first.
        Err(_) if is_current(connection)? => Ok(()),
        Err(rusqlite_migration::Error::RusqliteError { err, .. }) => Err(err.into()),
        Err(other) => Err(DatabaseError::Sqlite(other.to_string())),
    }
}
