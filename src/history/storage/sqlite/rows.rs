//! Reading and writing single rows. A transaction and a rescue both use these functions.

use jiff::Timestamp;
use rusqlite::types::Value;
use rusqlite::{Connection, Result, Row, params, params_from_iter};

use super::columns;
use crate::history::storage::{Drill, Findings, Log};
use crate::history::summary::{GameId, Summary};

/// The query for the highest ID that a game has ever had.
pub(super) const LAST_ID: &str = "SELECT ifnull(max(seq), 0) FROM sqlite_sequence WHERE name = 'games'";
/// The query whose rows [`read_drill`] reads.
pub(super) const DRILLS: &str = "SELECT position, pattern, streak, due FROM drills";
pub(super) const LESSONS: &str = "SELECT name FROM lessons";

/// Adds a game under `id`, or with `None` under a new ID. Returns the ID.
pub(super) fn insert_game(connection: &Connection, id: Option<GameId>, summary: &Summary, log: &Log) -> Result<GameId> {
    let values = columns::insert_values(summary).chain([Value::from(id)]);
    let id = connection.prepare_cached(&columns::INSERT)?.insert(params_from_iter(values))?;
    extend_log(connection, id, summary, log)?;
    Ok(id)
}

/// Stores the new moves and cards of a game as one row of `steps`, unless there are none.
pub(super) fn extend_log(connection: &Connection, id: GameId, summary: &Summary, more: &Log) -> Result<()> {
    if *more != Log::default() {
        let mut insert =
            connection.prepare_cached("INSERT INTO steps (game, last_move, moves, cards) VALUES (?, ?, ?, ?)")?;
        insert.execute(params![id, summary.moves as i64, more.moves, more.cards])?;
    }
    Ok(())
}

/// Returns `None` if the row is damaged. The game is then reviewed again.
pub(super) fn read_findings(row: &Row<'_>) -> Option<(Timestamp, Findings)> {
    let (played, game, coach, lost, mistakes) = row.try_into().ok()?;
    Some((Timestamp::from_microsecond(played).ok()?, Findings { game, coach, lost, mistakes }))
}

/// Returns `None` if the row is damaged.
pub(super) fn read_drill(row: &Row<'_>) -> Option<Drill> {
    let (position, pattern, streak, due): (_, _, _, Option<i64>) = row.try_into().ok()?;
    Some(Drill { position, pattern, streak, due: due.map(Timestamp::from_microsecond).transpose().ok()? })
}

pub(super) fn put_drill(connection: &Connection, Drill { position, pattern, streak, due }: &Drill) -> Result<()> {
    let mut replace =
        connection.prepare_cached("REPLACE INTO drills (position, pattern, streak, due) VALUES (?, ?, ?, ?)")?;
    replace.execute(params![position, pattern, streak, due.map(Timestamp::as_microsecond)])?;
    Ok(())
}

pub(super) fn put_lesson(connection: &Connection, name: &str) -> Result<()> {
    connection.execute("REPLACE INTO lessons (name) VALUES (?)", [name])?;
    Ok(())
}
