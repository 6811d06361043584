//! Writing and reading one game.

use std::fmt::Display;
use std::path::PathBuf;

use anyhow::{Context, Result};
use blackjack::cards::{Card, Deal, DealNumber};
use rusqlite::{Connection, OptionalExtension, TransactionBehavior, params};

use super::database;
use crate::session::{Kind, Record, Session, deals};

pub type GameId = i64;

pub struct Store {
    pub(super) connection: Connection,
    pub(super) path: PathBuf,
}

/// How much of a record the database has.
#[derive(Clone, Copy)]
pub(super) struct Saved {
    pub(super) id: GameId,
    pub(super) moves: usize,
    pub(super) cards: usize,
    pub(super) repeated: bool,
}

impl Store {
    /// Opens the database for play, creating it if need be.
    pub fn open() -> Result<Self> {
        let path = database::path()?;
        Ok(Self { connection: database::open(&path).with_context(|| format!("cannot use {}", path.display()))?, path })
    }

    /// Opens the database to look at past games, and creates nothing if there are none.
    pub fn open_existing() -> Result<Self> {
        let path = database::path()?;
        if path.try_exists().is_ok_and(|exists| !exists) {
            Ok(Self { connection: database::empty()?, path })
        } else {
            Self::open()
        }
    }

    /// Runs a query, and names the file if it fails.
    pub(super) fn read<T>(&self, query: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        // One transaction, so that all of the query sees the same moment.
        let result = self.connection.unchecked_transaction().map_err(Into::into).and_then(|moment| query(&moment));
        result.with_context(|| format!("cannot read {}", self.path.display()))
    }

    /// Adds a new game. With `saved`, adds to that game instead, unless someone else has: then `None`.
    pub(super) fn write(&mut self, record: &Record, saved: Option<Saved>) -> rusqlite::Result<Option<Saved>> {
        let transaction = self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let now = jiff::Timestamp::now().as_microsecond();
        let before = saved.map_or_else(|| insert(&transaction, record, now), Ok)?;
        let (after, outcome) =
            (Saved { moves: record.moves.len(), cards: record.cards.len(), ..before }, record.outcome);
        let update = "UPDATE games SET played = ?3, helped = helped OR ?4, coached = ?5, moves = ?6,
                      finished = ?7, score = ?8, rounds = ?9, won = ?10 WHERE id = ?1 AND moves = ?2";
        let updated = transaction.prepare_cached(update)?.execute(params![
            before.id,
            before.moves as i64,
            now,
            record.helped,
            record.coached,
            after.moves as i64,
            outcome.finished,
            outcome.score,
            outcome.rounds,
            outcome.won,
        ])?;
        if updated == 0 {
            return Ok(None);
        }
        if (after.moves, after.cards) != (before.moves, before.cards) {
            let (moves, cards) = (words(&record.moves[before.moves..]), words(&record.cards[before.cards..]));
            let step = params![before.id, after.moves as i64, moves, cards];
            transaction.prepare_cached("INSERT INTO steps VALUES (?1, ?2, ?3, ?4)")?.execute(step)?;
        }
        transaction.commit().map(|()| Some(after))
    }

    /// Replays a game; `None` if there is no such game.
    pub fn load(&self, id: GameId) -> Result<Option<Session>> {
        Ok(self.load_for_play(id)?.map(|(session, _)| session))
    }

    pub(super) fn load_for_play(&self, id: GameId) -> Result<Option<(Session, Saved)>> {
        self.read(|connection| {
            let start = "SELECT bots, deal, deck, helped, coached, repeated FROM games WHERE id = ?1";
            let start = connection.query_row(start, [id], |row| row.try_into()).optional()?;
            let Some((bots, deal, deck, helped, coached, repeated)): Option<(_, _, String, _, _, _)> = start else {
                return Ok(None);
            };
            let mut steps = connection.prepare("SELECT moves, cards FROM steps WHERE game = ?1 ORDER BY last_move")?;
            let (moves, dealt): (Vec<String>, Vec<String>) =
                steps.query_map([id], |row| <(String, String)>::try_from(row))?.collect::<Result<_, _>>()?;
            let deal = Deal::stacked(deal_number(deal)?, cards(&deck)?)?;
            let moves = moves.iter().flat_map(|step| step.split_whitespace());
            let mut session = Session::replay(kind(bots)?, deal, moves, &cards(&dealt.join(" "))?)
                .with_context(|| format!("game {id} is damaged"))?;
            session.set_help(helped, coached);
            let saved =
                Saved { id, moves: session.record().moves.len(), cards: session.record().cards.len(), repeated };
            Ok(Some((session, saved)))
        })
    }

    /// Notes that the coach has looked at a game, unless it was over by then.
    pub fn mark_helped(&self, id: GameId) -> Result<()> {
        let marked = self.connection.execute("UPDATE games SET helped = 1 WHERE id = ?1 AND NOT finished", [id]);
        marked.map(drop).with_context(|| format!("cannot write to {}", self.path.display()))
    }
}

fn insert(connection: &Connection, record: &Record, now: i64) -> rusqlite::Result<Saved> {
    let (bots, deal, deck) =
        (record.kind.bots().map(|bots| bots.name()), record.deal.number(), words(record.deal.stack()));
    let daily = deck.is_empty() && deal == deals::daily();
    let insert = "INSERT INTO games (bots, deal, deck, started, played, daily, repeated)
                  SELECT ?1, ?2, ?3, ?4, ?4, ?5,
                         EXISTS (SELECT 1 FROM games WHERE deal = ?2 AND deck = ?3 AND (bots IS NULL) = (?1 IS NULL))
                  RETURNING id, repeated";
    let (id, repeated) =
        connection.query_row(insert, params![bots, deal.get() as i64, deck, now, daily], |row| row.try_into())?;
    Ok(Saved { id, moves: 0, cards: 0, repeated })
}

fn words(items: &[impl Display]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

fn cards(text: &str) -> Result<Vec<Card>> {
    Ok(text.split_whitespace().map(str::parse).collect::<Result<_, _>>()?)
}

pub(super) fn kind(bots: Option<String>) -> Result<Kind> {
    Ok(bots.map(|name| name.parse()).transpose()?.map_or(Kind::Solitaire, Kind::Table))
}

pub(super) fn deal_number(number: i64) -> Result<DealNumber> {
    Ok(number.cast_unsigned().try_into()?)
}
