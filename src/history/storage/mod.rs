//! Where games are kept. A storage holds facts and knows no policy: it cannot tell what is ranked,
//! or which of two copies of a game is right. Every storage must pass [`suite`].

mod filter;
pub mod journal;
mod learning;
#[cfg(feature = "sqlite")]
pub mod sqlite;
pub mod suite;

use std::collections::BTreeMap;

use jiff::Timestamp;

pub use self::filter::{Filter, Order};
pub use self::journal::MemoryStorage;
pub use self::learning::{Drill, Findings};
use super::summary::{GameId, Summary};

/// A place is where games are kept, such as a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StorageError {
    /// The person chose this, in the way that is named.
    #[error("{0} keeps no games")]
    Off(String),
    #[error("{0} is locked by another program")]
    Locked(String),
    #[error("cannot use {place}: {why}")]
    Unusable { place: String, why: String },
    #[error("cannot read {place}: {why}")]
    Read { place: String, why: String },
    /// What is stored of this one game makes no sense. The others may be sound.
    #[error("game {0} is damaged, and cannot be read")]
    DamagedGame(GameId),
    #[error("cannot write to {place}: {why}")]
    Write { place: String, why: String },
}

impl StorageError {
    /// Whether it leaves open that games can be saved.
    pub fn is_about_reading(&self) -> bool {
        matches!(self, Self::Read { .. } | Self::DamagedGame(_))
    }
}

/// A game's moves and the cards that they dealt, as words separated by spaces.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Log {
    pub moves: String,
    pub cards: String,
}

impl Log {
    pub fn extend(&mut self, more: &Self) {
        for (words, more) in [(&mut self.moves, &more.moves), (&mut self.cards, &more.cards)] {
            if !words.is_empty() && !more.is_empty() {
                words.push(' ');
            }
            words.push_str(more);
        }
    }

    /// Whether this log's first moves are all the moves of `start`.
    pub(super) fn starts_with_moves_of(&self, start: &Self) -> bool {
        let mut moves = self.moves.split_whitespace();
        start.moves.split_whitespace().all(|word| moves.next() == Some(word))
    }

    /// The part of this log that comes after `start`, which is an earlier log of the same game.
    pub(super) fn after(&self, start: &Self) -> Self {
        let rest =
            |whole: &str, start: &str| join_words(whole.split_whitespace().skip(start.split_whitespace().count()));
        Self { moves: rest(&self.moves, &start.moves), cards: rest(&self.cards, &start.cards) }
    }
}

/// Writes the items with a space between each two.
pub(super) fn join_words(items: impl Iterator<Item: ToString>) -> String {
    items.map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}

/// A number of games, and the sums of their [`Summary::unaided`] outcomes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub games: i64,
    pub score: i64,
    pub rounds: i64,
    pub won: i64,
}

/// Any call may fail and the next one work, so a failure must leave the games as they were.
pub trait Storage: Send {
    /// The games as they are at this moment.
    fn read(&mut self) -> Result<Box<dyn Reader + '_>, StorageError>;

    /// Starts a change. Nobody else can make one until it is committed or dropped.
    fn write(&mut self) -> Result<Box<dyn Writer + '_>, StorageError>;

    /// Puts every committed change in its final place, and lets go of that until the next call.
    fn flush(&mut self) -> Result<(), StorageError> {
        Ok(())
    }
}

pub trait Reader {
    /// The first `limit` games that pass `filter`.
    fn find(&self, filter: &Filter, order: Order, limit: usize) -> Result<Vec<GameId>, StorageError>;

    fn totals(&self, filter: &Filter) -> Result<Totals, StorageError>;

    /// How many games have each score.
    fn score_counts(&self, filter: &Filter) -> Result<BTreeMap<i64, i64>, StorageError>;

    fn summary(&self, id: GameId) -> Result<Option<Summary>, StorageError>;

    /// The whole log of a game; empty if there is no such game.
    fn log(&self, id: GameId) -> Result<Log, StorageError>;

    /// What this version of the coach found in the games that pass `filter`, and when each was last played.
    /// They come in no particular order.
    fn findings(&self, coach: u32, filter: &Filter) -> Result<Vec<(Timestamp, Findings)>, StorageError>;

    /// Every drill, in no particular order.
    fn drills(&self) -> Result<Vec<Drill>, StorageError>;
}

/// It reads its own changes. Dropping it undoes them all.
pub trait Writer: Reader {
    /// Adds a game, under an ID above all earlier ones.
    fn add(&mut self, summary: &Summary, log: &Log) -> Result<GameId, StorageError>;

    /// Replaces a game's summary with a later one, and adds the moves between the two to its log.
    fn update(&mut self, id: GameId, summary: &Summary, more: &Log) -> Result<(), StorageError>;

    /// Replaces any of the same coach on the same game, which must be there.
    fn put_findings(&mut self, findings: &Findings) -> Result<(), StorageError>;

    /// Replaces any of the same position.
    fn put_drill(&mut self, drill: &Drill) -> Result<(), StorageError>;

    fn commit(self: Box<Self>) -> Result<(), StorageError>;
}

/// No storage at all, for this reason.
pub struct NoStorage(pub StorageError);

impl Storage for NoStorage {
    fn read(&mut self) -> Result<Box<dyn Reader + '_>, StorageError> {
        Err(self.0.clone())
    }

    fn write(&mut self) -> Result<Box<dyn Writer + '_>, StorageError> {
        Err(self.0.clone())
    }
}
