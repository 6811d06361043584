//! What is known of a kept game without replaying it.

use std::fmt;

use jiff::Timestamp;
use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

use super::clock::Clock;
use super::session::{Kind, Outcome};
use crate::cards::Deal;

/// The number under which storage has a game, from 1.
pub type GameId = i64;

/// A way to name a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameKey {
    Id(GameId),
    /// Names a game only while it is in memory, but does so before it has been saved too.
    Ticket(u32),
}

/// A ticket is written as a negative number, which no ID is.
impl fmt::Display for GameKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Id(id) => id.fmt(f),
            Self::Ticket(ticket) => (-i64::from(ticket)).fmt(f),
        }
    }
}

impl From<i64> for GameKey {
    fn from(number: i64) -> Self {
        u32::try_from(number.unsigned_abs()).ok().filter(|_| number < 0).map_or(Self::Id(number), Self::Ticket)
    }
}

/// The coach's part in a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Help {
    /// How a table game stood when the first help was given.
    pub before: Outcome,
    /// Whether the coach comments on every move.
    pub coached: bool,
}

/// Facts about a game that a replay of its moves cannot give.
///
/// A new stored field belongs here. The journal and the archive then store it through serde, under the field's name.
/// SQLite needs a migration and a column in `storage/sqlite/columns.rs`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Marks {
    /// Whether the game was begun on the day of its daily deal.
    pub daily: bool,
    /// Whether the person had already played this game on this deal.
    pub repeat: bool,
}

/// Everything about a game except its moves and cards. Lists and scores need only this.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    pub kind: Kind,
    pub deal: Deal,
    /// When it began, and when its latest move was made, in whole microseconds.
    pub started: Timestamp,
    pub played: Timestamp,
    pub marks: Marks,
    pub help: Option<Help>,
    pub moves: usize,
    pub outcome: Outcome,
}

impl Summary {
    pub fn is_stacked(&self) -> bool {
        !self.deal.stack().is_empty()
    }

    pub fn is_helped(&self) -> bool {
        self.help.is_some()
    }

    pub fn is_coached(&self) -> bool {
        self.help.is_some_and(|help| help.coached)
    }

    /// Whether there is anything to review. Leaving the table is a move, but no decision.
    pub fn has_decisions(&self) -> bool {
        self.moves > usize::from(self.outcome.finished)
    }

    /// What the person did before any help.
    pub fn unaided(&self) -> Outcome {
        self.help.map_or(self.outcome, |help| help.before)
    }

    /// Whether both began as one game, however far each has got.
    pub(super) fn has_same_start(&self, other: &Self) -> bool {
        (self.started, self.kind, &self.deal) == (other.started, other.kind, &other.deal)
    }

    /// Help is never taken away, and the earliest counts.
    pub(super) fn add_help(&mut self, more: Option<Help>) {
        let Some(more) = more else { return };
        let help = self.help.get_or_insert(more);
        help.coached |= more.coached;
        if more.before.rounds < help.before.rounds {
            help.before = more.before;
        }
    }
}

/// `moment` as precisely as a [`Summary`] has it.
pub(crate) fn in_microseconds(moment: Timestamp) -> Timestamp {
    Timestamp::from_microsecond(moment.as_microsecond()).unwrap_or(moment)
}

/// One line of a list of games.
#[derive(Clone, Debug)]
pub struct Entry {
    pub key: GameKey,
    pub summary: Summary,
    /// The local time of its latest move, by which lists are sorted.
    pub played: DateTime,
    /// Whether storage has all of it.
    pub saved: bool,
}

impl Entry {
    pub(super) fn new(key: GameKey, summary: Summary, saved: bool, clock: &dyn Clock) -> Self {
        Self { key, played: clock.local(summary.played), summary, saved }
    }
}
