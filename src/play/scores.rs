//! High scores, records and the streak.

use jiff::civil::Date;

use super::clock::Clock;
use super::storage::{Filter, Order, Reader, StorageError, Totals};
use super::summary::{Entry, GameKey, Summary};
use super::{deals, ranking};
use crate::game_name::GameName;
use crate::solitaire::WINNING_SCORE;
use crate::table::Bot;

const BEST_GAMES: usize = 10;
const RECENT_GAMES: usize = 100;
/// The trend compares this many games with as many before them.
const TREND_GAMES: usize = 10;

/// Figures over ranked games, apart from `unfinished` and the streak.
pub struct Scores {
    pub games: i64,
    pub wins: i64,
    pub average: f64,
    /// Solitaire games that were left, and so are in no average.
    pub unfinished: i64,
    pub best: Vec<Entry>,
    /// The latest solitaire scores, oldest first.
    pub recent: Vec<i64>,
    pub streak: u32,
    pub table: Vec<TableRecord>,
}

pub struct TableRecord {
    pub bots: Bot,
    pub totals: Totals,
}

impl TableRecord {
    pub fn chips_a_round(&self) -> f64 {
        self.totals.score as f64 / self.totals.rounds as f64
    }
}

impl Scores {
    pub(super) fn of(reader: &dyn Reader, clock: &dyn Clock) -> Result<Self, StorageError> {
        let counts = reader.score_counts(&ranking::solitaire())?;
        let games: i64 = counts.values().sum();
        let points: f64 = counts.iter().map(|(&score, &games)| score as f64 * games as f64).sum();
        let ranked = |order, limit: usize| -> Result<Vec<_>, StorageError> {
            // Asking for no more than there are saves a search through all the other games.
            let ids = reader.find(&ranking::solitaire(), order, limit.min(games as usize))?;
            ids.into_iter().filter_map(|id| reader.summary(id).map(|game| Some((id, game?))).transpose()).collect()
        };
        let entry = |(id, summary): (_, Summary)| Entry::new(GameKey::Id(id), summary, true, clock);
        let unfinished = Filter { game: Some(GameName::Solitaire), ..Filter::unfinished() };
        Ok(Self {
            games,
            wins: counts.range(i64::from(WINNING_SCORE)..).map(|(_, games)| games).sum(),
            average: points / games.max(1) as f64,
            unfinished: reader.totals(&unfinished)?.games,
            best: ranked(Order::HighestScore, BEST_GAMES)?.into_iter().map(entry).collect(),
            recent: ranked(Order::LastPlayed, RECENT_GAMES)?.iter().rev().map(|game| game.1.outcome.score).collect(),
            streak: streak(reader, clock.today())?,
            table: table_records(reader)?,
        })
    }

    /// As in `the last 10 average 31.2, up 2.5 on the 10 before`.
    pub fn trend(&self) -> Option<String> {
        let games = TREND_GAMES.min(self.recent.len() / 2);
        let mut means =
            self.recent.rchunks(games.max(1)).map(|scores| scores.iter().sum::<i64>() as f64 / games as f64);
        let (last, before) = (means.next()?, means.next()?);
        let change = match last - before {
            change if change > 0.0 => format!("up {change:.1} on"),
            change if change < 0.0 => format!("down {:.1} on", -change),
            _ => "level with".into(),
        };
        (games > 1).then(|| format!("the last {games} average {last:.1}, {change} the {games} before"))
    }
}

fn table_records(reader: &dyn Reader) -> Result<Vec<TableRecord>, StorageError> {
    let mut records = Vec::new();
    for &bots in Bot::ALL {
        let totals = reader.totals(&Filter { bots: Some(bots), ..ranking::table() })?;
        records.extend((totals.games > 0).then_some(TableRecord { bots, totals }));
    }
    Ok(records)
}

/// Days in a row, up to today or yesterday, whose solitaire was begun that day and played to the end.
pub(super) fn streak(reader: &dyn Reader, today: Date) -> Result<u32, StorageError> {
    let is_done = |day| {
        let tries = Filter::tries(GameName::Solitaire, &deals::of_day(day).into());
        let done = Filter { daily: Some(true), finished: Some(true), ..tries };
        reader.find(&done, Order::FirstStarted, 1).map(|games| !games.is_empty())
    };
    let (mut days, mut day) = (u32::from(is_done(today)?), today);
    while let Ok(before) = day.yesterday()
        && is_done(before)?
    {
        (days, day) = (days + 1, before);
    }
    Ok(days)
}
