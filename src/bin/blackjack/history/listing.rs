//! Lists of games.

use anyhow::Result;
use blackjack::cards::DealNumber;
use jiff::Timestamp;
use rusqlite::{Connection, Params, Row};
use serde_json::{Value, json};

use super::store::{GameId, Store, deal_number, kind};
use crate::session::{Kind, Outcome};
use crate::wording::{count, signed};

/// One line of the history.
pub struct Entry {
    pub id: GameId,
    pub kind: Kind,
    pub deal: DealNumber,
    pub outcome: Outcome,
    started: Timestamp,
    pub(super) moves: usize,
    pub(super) helped: bool,
    stacked: bool,
    repeated: bool,
    daily: bool,
}

#[derive(Clone, Copy)]
pub enum Filter {
    All,
    Unfinished,
}

impl Entry {
    fn from_row(row: &Row<'_>) -> Result<Self> {
        let (finished, score) = (row.get("finished")?, row.get("score")?);
        Ok(Self {
            id: row.get("id")?,
            kind: kind(row.get("bots")?)?,
            deal: deal_number(row.get("deal")?)?,
            outcome: Outcome { finished, score, rounds: row.get("rounds")?, won: row.get("won")? },
            started: Timestamp::from_second(row.get::<_, i64>("started")? / 1_000_000)?,
            moves: row.get::<_, i64>("moves")?.try_into()?,
            helped: row.get("helped")?,
            stacked: !row.get_ref("deck")?.as_str()?.is_empty(),
            repeated: row.get("repeated")?,
            daily: row.get("daily")?,
        })
    }

    /// The local date and time at which it began.
    pub fn date(&self) -> String {
        jiff::tz::TimeZone::system().to_datetime(self.started).strftime("%Y-%m-%d %H:%M").to_string()
    }

    /// As in `47 points` and `+30 in 5 rounds`.
    pub fn result(&self) -> String {
        match self.kind {
            Kind::Solitaire if !self.outcome.finished => format!("{} placed", count(self.moves as u64, "card")),
            Kind::Solitaire => count(self.outcome.score, "point"),
            Kind::Table(_) => format!("{} in {}", signed(self.outcome.score), count(self.outcome.rounds, "round")),
        }
    }

    /// What sets it apart, as in `daily, helped`.
    pub fn marks(&self) -> String {
        let marks = [
            (!self.outcome.finished, "unfinished"),
            (self.daily, "daily"),
            (self.helped, "helped"),
            (self.stacked, "stacked"),
            (self.repeated, "repeat"),
        ];
        marks.into_iter().filter_map(|(applies, mark)| applies.then_some(mark)).collect::<Vec<_>>().join(", ")
    }

    pub fn to_json(&self) -> Value {
        let Outcome { finished, score, rounds, won } = self.outcome;
        let counts = if self.kind == Kind::Solitaire { finished } else { rounds > 0 };
        let mut entry = json!({
            "id": self.id, "game": self.kind.name(), "deal": self.deal, "started": self.started.to_string(),
            "finished": finished, "score": score, "daily": self.daily, "helped": self.helped, "stacked": self.stacked,
            "repeat": self.repeated, "ranked": counts && !(self.helped || self.stacked || self.repeated),
        });
        if let Kind::Table(bots) = self.kind {
            (entry["bots"], entry["rounds"], entry["won"]) = (json!(bots), json!(rounds), json!(won));
        }
        entry
    }
}

impl Store {
    /// Games, the most recently played first.
    pub fn entries(&self, filter: Filter, skip: u32, limit: u32) -> Result<Vec<Entry>> {
        let clauses = match filter {
            Filter::All => "ORDER BY played DESC LIMIT ?1 OFFSET ?2",
            Filter::Unfinished => "WHERE NOT finished ORDER BY played DESC LIMIT ?1 OFFSET ?2",
        };
        self.read(|connection| select(connection, clauses, [limit, skip]))
    }

    pub fn entry(&self, id: GameId) -> Result<Option<Entry>> {
        Ok(self.read(|connection| select(connection, "WHERE id = ?1", [id]))?.pop())
    }

    /// The first solitaire game played on `deal`.
    pub fn first_solitaire(&self, deal: DealNumber) -> Result<Option<Entry>> {
        let clauses = "WHERE deal = ?1 AND +bots IS NULL AND deck = '' ORDER BY id LIMIT 1";
        Ok(self.read(|connection| select(connection, clauses, [deal.get() as i64]))?.pop())
    }
}

pub(super) fn select(connection: &Connection, clauses: &str, params: impl Params) -> Result<Vec<Entry>> {
    connection
        .prepare_cached(&format!("SELECT * FROM games {clauses}"))?
        .query_and_then(params, Entry::from_row)?
        .collect()
}
