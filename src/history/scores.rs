//! High scores and records.

use super::daily::DailyScores;
use super::storage::{Filter, Order, StorageError, Totals};
use super::store::GameStore;
use super::summary::ListEntry;
use super::{lookup, ranking};
use crate::solitaire::WINNING_SCORE;
use crate::table::Bot;
use crate::wording::GameName;

const BEST_GAMES: usize = 10;
const RECENT_GAMES: usize = 100;
/// The trend compares this many games with as many before them.
const TREND_GAMES: usize = 10;

/// A person's results. Only ranked games count, except in `unfinished` and the streaks.
pub struct Scores {
    /// The number of solitaire games.
    pub games: i64,
    /// How many solitaire games reached the winning score.
    pub wins: i64,
    pub average: f64,
    /// How many solitaire games are unfinished, and so are not in the average.
    pub unfinished: i64,
    /// The best solitaire games, highest first.
    pub best: Vec<ListEntry>,
    /// The latest solitaire scores, oldest first.
    pub recent: Vec<i64>,
    pub streak: u32,
    pub longest_streak: u32,
    /// The results at the table, for each kind of bot that has been played.
    pub table: Vec<TableRecord>,
}

/// The ranked rounds that were played beside one kind of bot.
pub struct TableRecord {
    pub bots: Bot,
    pub totals: Totals,
    /// The finished game without help that has the highest balance.
    pub best: Option<ListEntry>,
}

impl TableRecord {
    pub fn chips_per_round(&self) -> f64 {
        self.totals.score as f64 / self.totals.rounds as f64
    }
}

impl Scores {
    /// Works out the scores from the stored games.
    pub fn read(store: &mut GameStore) -> Result<Self, StorageError> {
        let counts = store.read(|reader| reader.score_counts(&ranking::solitaire()))?;
        let games: i64 = counts.values().sum();
        let points: f64 = counts.iter().map(|(&score, &games)| score as f64 * games as f64).sum();
        // Asking for no more games than exist saves a search through all the unranked games.
        let latest_ids = lookup::latest_ids(store, &ranking::solitaire(), RECENT_GAMES.min(games as usize))?;
        let latest = lookup::stored_entries(store, &latest_ids)?;
        let best_ids = store
            .read(|reader| reader.find(&ranking::solitaire(), Order::HighestScore, BEST_GAMES.min(games as usize)))?;
        let unfinished = Filter { game: Some(GameName::Solitaire), is_own_try: Some(true), ..Filter::unfinished() };
        let daily = DailyScores::read(store);
        let today = store.clock().today();
        Ok(Self {
            games,
            wins: counts.range(i64::from(WINNING_SCORE)..).map(|(_, games)| games).sum(),
            average: points / games.max(1) as f64,
            unfinished: store.read(|reader| reader.totals(&unfinished))?.games,
            best: lookup::stored_entries(store, &best_ids)?,
            recent: latest.iter().rev().map(|entry| entry.summary.outcome.score).collect(),
            streak: daily.streak(today),
            longest_streak: daily.longest_streak(today),
            table: table_records(store)?,
        })
    }

    /// Compares the latest solitaire scores with the ones before them, as in `the last 10 average 31.2, up 2.5 on the
    /// 10 before`. Returns `None` if there are fewer than four games.
    pub fn trend(&self) -> Option<String> {
        let games = TREND_GAMES.min(self.recent.len() / 2);
        if games < 2 {
            return None;
        }
        let mut means = self.recent.rchunks(games).map(|scores| scores.iter().sum::<i64>() as f64 / games as f64);
        let last = means.next()?;
        let before = means.next()?;
        let change = match last - before {
            change if change > 0.0 => format!("up {change:.1} on"),
            change if change < 0.0 => format!("down {:.1} on", -change),
            _ => "level with".into(),
        };
        Some(format!("the last {games} average {last:.1}, {change} the {games} before"))
    }
}

/// Adds up the ranked table rounds for each kind of bot. A kind with no ranked round is left out.
fn table_records(store: &mut GameStore) -> Result<Vec<TableRecord>, StorageError> {
    let mut records = Vec::new();
    for &bots in Bot::ALL {
        let ranked = Filter { bots: Some(bots), ..ranking::table() };
        let totals = store.read(|reader| reader.totals(&ranked))?;
        if totals.games > 0 {
            let whole_games = Filter { finished: Some(true), helped: Some(false), ..ranked };
            let best_ids = store.read(|reader| reader.find(&whole_games, Order::HighestScore, 1))?;
            records.push(TableRecord { bots, totals, best: lookup::stored_entries(store, &best_ids)?.pop() });
        }
    }
    Ok(records)
}
