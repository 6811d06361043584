//! Where games are stored: in SQLite for the program, and in a [`journal`] for the static site.
//!
//! A storage only holds facts. It does not decide what is ranked, or which of two copies of a game is right.
//! Every storage must pass the tests in [`suite`].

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
pub use self::learning::{Drill, Findings, Practice};
use super::summary::{GameId, Summary};

/// Why a storage could not be used. In each variant, the place is what messages call the storage, such as its path.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StorageError {
    /// The person turned saving off, with the option that is named.
    #[error("games are not saved, because {0} was used")]
    TurnedOff(String),
    #[error("{0} is locked by another program")]
    Locked(String),
    #[error("cannot use {place}: {why}")]
    Unusable { place: String, why: String },
    #[error("cannot read {place}: {why}")]
    Read { place: String, why: String },
    /// A query has met damage. The storage repairs itself when it is next used.
    #[error("{0} is damaged")]
    Damaged(String),
    #[error("cannot write to {place}: {why}")]
    Write { place: String, why: String },
}

impl StorageError {
    /// Whether only reading has failed, so that saving may still work.
    pub fn is_read_error(&self) -> bool {
        matches!(self, Self::Read { .. })
    }
}

/// The news that a storage has found damage, and has gone on with what it could read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repair {
    /// One sentence that tells the person what happened.
    pub message: String,
}

/// A game's moves and the cards that they dealt, as words separated by spaces.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Log {
    pub moves: String,
    pub cards: String,
}

impl Log {
    /// Adds the moves and cards of `more` at the end.
    pub fn extend(&mut self, more: &Self) {
        append_words(&mut self.moves, &more.moves);
        append_words(&mut self.cards, &more.cards);
    }

    pub(super) fn move_count(&self) -> usize {
        self.moves.split_whitespace().count()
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

fn append_words(words: &mut String, more: &str) {
    if !words.is_empty() && !more.is_empty() {
        words.push(' ');
    }
    words.push_str(more);
}

/// Writes the items with a space between each two.
pub(super) fn join_words(items: impl Iterator<Item: ToString>) -> String {
    items.map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}

/// A number of games, and the sums of their outcomes before any help.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub games: i64,
    pub score: i64,
    pub rounds: i64,
    pub won: i64,
}

/// A place for games. Any call may fail and a later call may work, so a failure must leave the games unchanged.
pub trait Storage: Send {
    /// Starts to read the games as they are at this moment.
    fn read(&mut self) -> Result<Box<dyn Reader + '_>, StorageError>;

    /// Starts a change. No other program can change the games until the writer is committed or dropped.
    fn write(&mut self) -> Result<Box<dyn Writer + '_>, StorageError>;

    /// Returns the news of a repair, once.
    fn take_repair(&mut self) -> Option<Repair> {
        None
    }
}

/// Answers questions about the stored games.
pub trait Reader {
    /// The IDs of the first `limit` games that match `filter`, in this order.
    fn find(&self, filter: &Filter, order: Order, limit: usize) -> Result<Vec<GameId>, StorageError>;

    /// Counts the games that match `filter`, and adds up their outcomes before any help.
    fn totals(&self, filter: &Filter) -> Result<Totals, StorageError>;

    /// For each score, how many of the games that match `filter` have it.
    fn score_counts(&self, filter: &Filter) -> Result<BTreeMap<i64, i64>, StorageError>;

    fn summary(&self, id: GameId) -> Result<Option<Summary>, StorageError>;

    /// The whole log of a game. The log is empty if there is no such game.
    fn log(&self, id: GameId) -> Result<Log, StorageError>;

    /// What version `coach` of the coach found in the games that match `filter`, in no particular order. Each item
    /// also has the time of the game's last move.
    fn findings(&self, coach: u32, filter: &Filter) -> Result<Vec<(Timestamp, Findings)>, StorageError>;

    /// Every drill, in no particular order.
    fn drills(&self) -> Result<Vec<Drill>, StorageError>;

    /// The names of the lessons that the person has completed, each once and in no particular order.
    fn lessons_done(&self) -> Result<Vec<String>, StorageError>;

    /// The highest ID that a game has had, even if that game has been deleted. It is 0 before the first game.
    fn last_id(&self) -> Result<GameId, StorageError>;
}

/// One transaction. A writer reads its own changes, and dropping it without a commit undoes them all.
pub trait Writer: Reader {
    /// Adds a game, under an ID above [`Reader::last_id`].
    fn add(&mut self, summary: &Summary, log: &Log) -> Result<GameId, StorageError>;

    /// Replaces a game's summary with a later one, and adds the moves between the two to its log.
    fn update(&mut self, id: GameId, summary: &Summary, more: &Log) -> Result<(), StorageError>;

    /// Removes a game and its findings.
    fn delete(&mut self, id: GameId) -> Result<(), StorageError>;

    /// Removes every game, finding, drill and completed lesson, and whatever was kept of a damaged file.
    fn delete_everything(&mut self) -> Result<(), StorageError>;

    /// Stores findings in place of any from the same coach for the same game. The game must be stored.
    fn put_findings(&mut self, findings: &Findings) -> Result<(), StorageError>;

    /// Stores a drill in place of any drill for the same position.
    fn put_drill(&mut self, drill: &Drill) -> Result<(), StorageError>;

    fn put_lesson_done(&mut self, name: &str) -> Result<(), StorageError>;

    /// Makes all the changes permanent. After an error, the changes may be lost.
    fn commit(self: Box<Self>) -> Result<(), StorageError>;
}

/// A storage that always fails with this error, for when games cannot or should not be saved.
pub struct NoStorage(pub StorageError);

impl Storage for NoStorage {
    fn read(&mut self) -> Result<Box<dyn Reader + '_>, StorageError> {
        Err(self.0.clone())
    }

    fn write(&mut self) -> Result<Box<dyn Writer + '_>, StorageError> {
        Err(self.0.clone())
    }
}
