//! Telling whether a database is ours and sound, and bringing it up to date.

use rusqlite::Connection;
use rusqlite_migration::{M, Migrations};

use super::fault::Fault;
use super::rows::COLUMNS;

/// Released migrations never change: a new version adds one.
const MIGRATIONS: &[M<'_>] =
    &[M::up(include_str!("schema-1.sql")), M::up(include_str!("schema-2.sql")), M::up(include_str!("schema-3.sql"))];
const APPLICATION_ID: i64 = 0x424c_4a52;

/// Whether the schema is the latest, once it is clear that the file is ours.
pub(super) fn is_current(connection: &Connection) -> Result<bool, Fault> {
    let facts = "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema)
                 FROM pragma_user_version, pragma_application_id";
    let (version, application, objects): (u32, i64, i64) = connection.query_row(facts, [], |row| row.try_into())?;
    if application != APPLICATION_ID && objects > 0 {
        return Err(Fault::Foreign);
    }
    let needed = match version as usize {
        0 => return Ok(false),
        1 => "1 FROM games, steps".into(),
        2 => format!("{COLUMNS} FROM games, (SELECT 1 FROM steps)"),
        newer if newer > MIGRATIONS.len() => return Err(Fault::Newer),
        _ => format!("{COLUMNS} FROM games, (SELECT 1 FROM steps, findings, drills)"),
    };
    // A file that lacks what its version should have must not be migrated either.
    connection.prepare(&format!("SELECT {needed}")).map_err(|_| Fault::Damaged)?;
    Ok(version as usize == MIGRATIONS.len())
}

/// Reads every page if `whole`, or if the database is about to be migrated.
pub(super) fn check(connection: &Connection, whole: bool) -> Result<(), Fault> {
    if !is_current(connection)? || whole {
        let verdict: String = connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
        if verdict != "ok" {
            return Err(Fault::Damaged);
        }
    }
    Ok(())
}

/// Call this after [`is_current`] has found the file to be ours. A current one is left as it is.
///
/// One transaction does it all, so a program that is killed halfway leaves the old version.
pub(super) fn migrate(connection: &mut Connection) -> Result<(), Fault> {
    match Migrations::from_slice(MIGRATIONS).to_latest(connection) {
        Ok(()) => Ok(()),
        // Another program got there first.
        Err(_) if is_current(connection)? => Ok(()),
        Err(rusqlite_migration::Error::RusqliteError { err, .. }) => Err(err.into()),
        Err(other) => Err(Fault::Sqlite(other.to_string())),
    }
}
