//! Reading and changing games, within one transaction.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::path::Path;

use jiff::Timestamp;
use rusqlite::types::Value;
use rusqlite::{Connection, Params, Row, params, params_from_iter};

use super::error::{Access, DatabaseError};
use super::query::{self, Sql};
use super::{columns, files, rows};
use crate::history::storage::{Drill, Filter, Findings, Log, Order, Reader, StorageError, Totals, Writer};
use crate::history::summary::{GameId, Summary};

/// An open SQLite transaction. Dropping it without a commit rolls it back.
pub(super) struct Transaction<'a> {
    connection: &'a Connection,
    path: &'a Path,
    access: Access,
    /// Where an error is left, so that the database can deal with it before the next transaction.
    last_error: &'a Cell<Option<DatabaseError>>,
}

impl<'a> Transaction<'a> {
    pub(super) fn begin(
        connection: &'a Connection,
        path: &'a Path,
        access: Access,
        last_error: &'a Cell<Option<DatabaseError>>,
    ) -> Result<Box<Self>, StorageError> {
        let transaction = Self { connection, path, access, last_error };
        transaction.execute(if let Access::Write = access { "BEGIN IMMEDIATE" } else { "BEGIN" }, [])?;
        Ok(transaction.into())
    }

    /// Runs `work` on the connection. An error becomes a [`StorageError`], and is noted.
    fn run<T>(&self, work: impl FnOnce(&Connection) -> Result<T, DatabaseError>) -> Result<T, StorageError> {
        work(self.connection).map_err(|error| {
            let storage_error = error.to_storage_error(self.path, self.access);
            self.last_error.set(Some(error));
            storage_error
        })
    }

    fn execute(&self, statement: &str, parameters: impl Params) -> Result<(), StorageError> {
        self.run(|connection| Ok(connection.prepare_cached(statement)?.execute(parameters).map(drop)?))
    }

    /// Runs a query and converts each row with `read`. A row for which `read` returns `None` is skipped.
    fn valid_rows<T>(
        &self,
        query: &str,
        parameters: Vec<Value>,
        read: fn(&Row<'_>) -> Option<T>,
    ) -> Result<Vec<T>, StorageError> {
        self.run(|connection| {
            let mut query = connection.prepare_cached(query)?;
            let rows = query.query_map(params_from_iter(parameters), |row| Ok(read(row)))?;
            Ok(rows.filter_map(Result::transpose).collect::<Result<_, _>>()?)
        })
    }
}

impl Drop for Transaction<'_> {
    fn drop(&mut self) {
        if !self.connection.is_autocommit() {
            // What is not committed is undone in any case, at the latest when the connection closes.
            let _ = self.execute("ROLLBACK", []);
        }
    }
}

impl Reader for Transaction<'_> {
    fn find(&self, filter: &Filter, order: Order, limit: usize) -> Result<Vec<GameId>, StorageError> {
        let Sql { text: selection, mut parameters } = query::from_and_where(filter, Some(order));
        parameters.push(i64::try_from(limit).unwrap_or(i64::MAX).into());
        // A bare parameter as the limit would make SQLite plan the query again at every use.
        let query = format!("SELECT id {selection} ORDER BY {} LIMIT ? + 0", query::order_by(order));
        self.run(|connection| {
            let mut query = connection.prepare_cached(&query)?;
            Ok(query.query_map(params_from_iter(parameters), |row| row.get(0))?.collect::<Result<_, _>>()?)
        })
    }

    fn totals(&self, filter: &Filter) -> Result<Totals, StorageError> {
        let Sql { text: selection, parameters } = query::from_and_where(filter, None);
        let sums = ["score", "rounds", "won"].map(|column| format!("ifnull(sum({}), 0)", query::before_help(column)));
        let query = format!("SELECT count(*), {} {selection}", sums.join(", "));
        self.run(|connection| {
            let (games, score, rounds, won) =
                connection.prepare_cached(&query)?.query_row(params_from_iter(parameters), |row| row.try_into())?;
            Ok(Totals { games, score, rounds, won })
        })
    }

    fn score_counts(&self, filter: &Filter) -> Result<BTreeMap<i64, i64>, StorageError> {
        let Sql { text: selection, parameters } = query::from_and_where(filter, None);
        self.run(|connection| {
            let mut query = connection.prepare_cached(&format!("SELECT score, count(*) {selection} GROUP BY score"))?;
            Ok(query.query_map(params_from_iter(parameters), |row| row.try_into())?.collect::<Result<_, _>>()?)
        })
    }

    fn summary(&self, id: GameId) -> Result<Option<Summary>, StorageError> {
        self.run(|connection| {
            connection
                .prepare_cached(&columns::SELECT)?
                .query_and_then([id], |row| columns::read_summary(row).ok_or(DatabaseError::Damaged))?
                .next()
                .transpose()
        })
    }

    fn log(&self, id: GameId) -> Result<Log, StorageError> {
        self.run(|connection| {
            let mut query =
                connection.prepare_cached("SELECT moves, cards FROM steps WHERE game = ? ORDER BY last_move")?;
            let mut log = Log::default();
            for part in query.query_map([id], |row| Ok(Log { moves: row.get(0)?, cards: row.get(1)? }))? {
                log.extend(&part?);
            }
            Ok(log)
        })
    }

    fn findings(&self, coach: u32, filter: &Filter) -> Result<Vec<(Timestamp, Findings)>, StorageError> {
        let Sql { text: conditions, mut parameters } = query::conditions(filter);
        parameters.push(coach.into());
        // SQLite starts from the left of a cross join. A deal has few games, and otherwise there may be few findings.
        let tables = if filter.deal.is_some() {
            "games INDEXED BY games_by_deal CROSS JOIN findings"
        } else {
            "findings CROSS JOIN games"
        };
        let query = format!(
            "SELECT played, game, coach, lost, mistakes FROM {tables} ON id = game WHERE {conditions} AND coach = ?"
        );
        self.valid_rows(&query, parameters, rows::read_findings)
    }

    fn drills(&self) -> Result<Vec<Drill>, StorageError> {
        self.valid_rows(rows::DRILLS, Vec::new(), rows::read_drill)
    }

    fn lessons_done(&self) -> Result<Vec<String>, StorageError> {
        self.valid_rows(rows::LESSONS, Vec::new(), |row| row.get(0).ok())
    }

    fn last_id(&self) -> Result<GameId, StorageError> {
        self.run(|connection| Ok(connection.query_row(rows::LAST_ID, [], |row| row.get(0))?))
    }
}

impl Writer for Transaction<'_> {
    fn add(&mut self, summary: &Summary, log: &Log) -> Result<GameId, StorageError> {
        self.run(|connection| Ok(rows::insert_game(connection, None, summary, log)?))
    }

    fn update(&mut self, id: GameId, summary: &Summary, more: &Log) -> Result<(), StorageError> {
        let parameters = columns::update_values(summary).chain([Value::from(id)]);
        self.run(|connection| {
            connection.prepare_cached(&columns::UPDATE)?.execute(params_from_iter(parameters))?;
            Ok(rows::extend_log(connection, id, summary, more)?)
        })
    }

    fn delete(&mut self, id: GameId) -> Result<(), StorageError> {
        self.execute("DELETE FROM findings WHERE game = ?", [id])?;
        self.execute("DELETE FROM steps WHERE game = ?", [id])?;
        self.execute("DELETE FROM games WHERE id = ?", [id])
    }

    fn delete_everything(&mut self) -> Result<(), StorageError> {
        for table in ["findings", "steps", "games", "drills", "lessons"] {
            self.execute(&format!("DELETE FROM {table}"), [])?;
        }
        self.run(|_| Ok(files::remove_damaged_files(self.path)?))
    }

    fn put_findings(&mut self, Findings { game, coach, lost, mistakes }: &Findings) -> Result<(), StorageError> {
        self.execute(
            "REPLACE INTO findings (coach, game, lost, mistakes) VALUES (?, ?, ?, ?)",
            params![coach, game, lost, mistakes],
        )
    }

    fn put_drill(&mut self, drill: &Drill) -> Result<(), StorageError> {
        self.run(|connection| Ok(rows::put_drill(connection, drill)?))
    }

    fn put_lesson_done(&mut self, name: &str) -> Result<(), StorageError> {
        self.run(|connection| Ok(rows::put_lesson(connection, name)?))
    }

    fn commit(self: Box<Self>) -> Result<(), StorageError> {
        self.execute("COMMIT", [])
    }
}
