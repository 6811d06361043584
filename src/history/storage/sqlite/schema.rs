//! Telling whether a database is ours and undamaged, and bringing it up to date.

use rusqlite::{Connection, TransactionBehavior};

use super::columns;
use super::error::DatabaseError;

/// Released migrations never change: a new version adds one.
pub(super) const MIGRATIONS: &[&str] = &[
    include_str!("schema-1.sql"),
    include_str!("schema-2.sql"),
    include_str!("schema-3.sql"),
    include_str!("schema-4.sql"),
    include_str!("schema-5.sql"),
];
const APPLICATION_ID: i64 = 0x424c_4a52;

/// The file's schema version, which is 0 for an empty file. Fails if the file is another program's, or is newer.
pub(super) fn version(connection: &Connection) -> Result<usize, DatabaseError> {
    let facts = "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema),
                        EXISTS (SELECT 1 FROM sqlite_schema WHERE name = 'games_by_deal')
                 FROM pragma_user_version, pragma_application_id";
    let (version, application, objects, has_our_index): (i64, i64, i64, bool) =
        connection.query_row(facts, [], |row| row.try_into())?;
    if application != APPLICATION_ID && objects > 0 {
        Err(if has_our_index { DatabaseError::Damaged } else { DatabaseError::Foreign })
    } else if u16::try_from(version).is_err() {
        Err(DatabaseError::Damaged)
    } else if version as usize > MIGRATIONS.len() {
        Err(DatabaseError::Newer)
    } else {
        Ok(version as usize)
    }
}

/// Brings the schema up to the latest version. An old file is always checked for damage, and a current file only if
/// `check_whole` is set. A damaged file is not changed.
pub(super) fn check_and_migrate(connection: &mut Connection, check_whole: bool) -> Result<(), DatabaseError> {
    let is_old = version(connection)? < MIGRATIONS.len();
    if !is_old && !check_whole {
        return Ok(());
    }
    // One transaction does it all, so a program that is killed halfway leaves the old version.
    let behavior = if is_old { TransactionBehavior::Immediate } else { TransactionBehavior::Deferred };
    let transaction = connection.transaction_with_behavior(behavior)?;
    check_pages(&transaction)?;
    // The version is read again, because another program may have got the lock first.
    for (done, migration) in MIGRATIONS.iter().enumerate().skip(version(&transaction)?) {
        transaction.execute_batch(migration)?;
        transaction.pragma_update(None, "user_version", done as i64 + 1)?;
    }
    // This comes after the migrations, so an old file is never tested for a column that was added later.
    check_rows(&transaction)?;
    Ok(transaction.commit()?)
}

/// Reads every page of the file, and compares each index with its table.
pub(super) fn check_pages(connection: &Connection) -> Result<(), DatabaseError> {
    let result: String = connection.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
    if result == "ok" { Ok(()) } else { Err(DatabaseError::Damaged) }
}

/// Checks that a database of the latest version has all its tables, and that every row of `games` can be a game.
fn check_rows(connection: &Connection) -> Result<(), DatabaseError> {
    connection.prepare("SELECT 1 FROM steps, findings, drills, lessons")?;
    let mut all_games = connection.prepare(&columns::SELECT_ALL)?;
    let mut rows = all_games.query([])?;
    while let Some(row) = rows.next()? {
        columns::read_summary(row).ok_or(DatabaseError::Damaged)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_of_any_older_version_is_migrated_and_not_taken_for_damaged() {
        for old_version in 0..MIGRATIONS.len() {
            let mut connection = Connection::open_in_memory().unwrap();
            connection.execute_batch(&MIGRATIONS[..old_version].concat()).unwrap();
            connection.pragma_update(None, "user_version", old_version as i64).unwrap();
            assert_eq!(check_and_migrate(&mut connection, true), Ok(()), "version {old_version}");
            assert_eq!(version(&connection), Ok(MIGRATIONS.len()));
        }
    }
}
