//! High scores and records.

use anyhow::Result;
use blackjack::solitaire::WINNING_SCORE;
use blackjack::table::Bot;
use jiff::civil::Date;
use rusqlite::Connection;

use super::listing::{Entry, select};
use super::store::Store;
use crate::session::deals;

/// Word for word the condition of the index `ranked_games`, or SQLite would not use it.
const RANKED: &str = "NOT helped AND NOT repeated AND deck = ''";
/// The trend compares this many games with as many before them.
const TREND_GAMES: usize = 10;

/// Figures over ranked games, apart from the streak.
pub struct Scores {
    pub games: i64,
    pub wins: i64,
    pub average: f64,
    pub best: Vec<Entry>,
    /// The latest solitaire scores, oldest first.
    pub recent: Vec<i64>,
    /// Days in a row, up to today or yesterday, with that day's solitaire played to the end.
    pub streak: u32,
    pub table: Vec<TableRecord>,
}

pub struct TableRecord {
    pub bots: Bot,
    pub games: i64,
    pub rounds: i64,
    pub won: i64,
    pub chips: i64,
}

impl TableRecord {
    pub fn chips_a_round(&self) -> f64 {
        self.chips as f64 / self.rounds as f64
    }
}

impl Scores {
    /// As in `the last 10 average 31.2, up 2.5 on the 10 before`.
    pub fn trend(&self) -> Option<String> {
        let games = TREND_GAMES.min(self.recent.len() / 2);
        let mut means =
            self.recent.rchunks(games.max(1)).map(|scores| scores.iter().sum::<i64>() as f64 / games as f64);
        let (last, before) = (means.next()?, means.next()?);
        let direction = if last >= before { "up" } else { "down" };
        (games > 1).then(|| {
            format!(
                "the last {games} average {last:.1}, {direction} {:.1} on the {games} before",
                (last - before).abs()
            )
        })
    }
}

impl Store {
    pub fn scores(&self) -> Result<Scores> {
        self.read(|connection| {
            let solitaire = format!("WHERE {RANKED} AND bots IS NULL AND finished = 1");
            let totals =
                format!("SELECT count(*), count(*) FILTER (WHERE score >= ?1), total(score) FROM games {solitaire}");
            let (games, wins, points): (i64, i64, f64) =
                connection.query_row(&totals, [WINNING_SCORE], |row| row.try_into())?;
            let latest = select(
                connection,
                &format!("INDEXED BY games_by_time {solitaire} ORDER BY played DESC LIMIT 100"),
                [],
            )?;
            Ok(Scores {
                games,
                wins,
                average: points / games.max(1) as f64,
                best: select(connection, &format!("{solitaire} ORDER BY score DESC, id LIMIT 10"), [])?,
                recent: latest.iter().rev().map(|entry| entry.outcome.score).collect(),
                streak: streak(connection, deals::today())?,
                table: table_records(connection)?,
            })
        })
    }

    pub fn streak(&self) -> Result<u32> {
        self.read(|connection| streak(connection, deals::today()))
    }
}

fn table_records(connection: &Connection) -> Result<Vec<TableRecord>> {
    let sums = format!(
        "SELECT count(*), sum(rounds), sum(won), sum(score) FROM games WHERE {RANKED} AND bots = ?1 AND rounds > 0"
    );
    let mut records = Vec::new();
    for &bots in Bot::ALL {
        if let (games, Some(rounds), Some(won), Some(chips)) =
            connection.query_row(&sums, [bots.name()], |row| row.try_into())?
        {
            records.push(TableRecord { bots, games, rounds, won, chips });
        }
    }
    Ok(records)
}

fn streak(connection: &Connection, today: Date) -> Result<u32> {
    let mut query =
        connection.prepare("SELECT 1 FROM games WHERE daily AND finished AND deal = ?1 AND +bots IS NULL")?;
    let mut played = |day| query.exists([deals::of_day(day).get() as i64]);
    let (mut days, mut day) = (u32::from(played(today)?), today.yesterday()?);
    while played(day)? {
        (days, day) = (days + 1, day.yesterday()?);
    }
    Ok(days)
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    #[test]
    fn a_streak_crosses_years_and_lasts_until_a_day_is_missed() {
        let connection = crate::history::database::empty().unwrap();
        for (deal, finished) in
            [(20261229, 1), (20261230, 0), (20261231, 1), (20270101, 1), (20270101, 1), (20270102, 1)]
        {
            let insert = "INSERT INTO games (deal, finished, deck, started, played, daily, repeated) VALUES (?1, ?2, '', 0, 0, 1, 0)";
            connection.execute(insert, [deal, finished]).unwrap();
        }
        assert_eq!([2, 3, 4].map(|day| streak(&connection, date(2027, 1, day)).unwrap()), [3, 3, 0]);
    }
}
