//! What is known about a saved game without replaying it.

use std::fmt;

use jiff::Timestamp;
use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

use super::challenge::Challenge;
use super::clock::Clock;
use super::session::{GameKind, Outcome};
use crate::cards::{Deal, DealNumber};

/// The number of a game in the storage. The first game has the ID 1.
pub type GameId = i64;

/// A way to name a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameKey {
    Id(GameId),
    /// A random number that names a game while it is in memory, even if the game has no ID yet.
    Ticket(u32),
    /// A game on this deal that has no move yet, and so is not saved. Any run of the program can begin it again.
    New(GameKind, DealNumber),
}

/// Writes a key as `7`, `-123456789`, `new-5` or `new-5-low-risk`. A ticket is negative, because IDs are positive.
impl fmt::Display for GameKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Id(id) => id.fmt(f),
            Self::Ticket(ticket) => (-i64::from(ticket)).fmt(f),
            Self::New(GameKind::Solitaire, deal) => write!(f, "new-{deal}"),
            Self::New(GameKind::Table(bots), deal) => write!(f, "new-{deal}-{bots}"),
        }
    }
}

impl GameKey {
    /// Reads a key as it is written.
    pub fn parse(text: &str) -> Option<Self> {
        if let Some(start) = text.strip_prefix("new-") {
            return Some(match start.split_once('-') {
                Some((deal, bots)) => Self::New(GameKind::Table(bots.parse().ok()?), deal.parse().ok()?),
                None => Self::New(GameKind::Solitaire, start.parse().ok()?),
            });
        }
        let number: i64 = text.parse().ok()?;
        Some(match u32::try_from(number.unsigned_abs()) {
            Ok(ticket) if number < 0 => Self::Ticket(ticket),
            _ => Self::Id(number),
        })
    }
}

/// The help that the coach has given in a game.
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
    /// Whether the game was begun or played while its deal was the daily deal somewhere in the world.
    pub daily: bool,
    /// Whether the person had already played this game on this deal.
    pub repeat: bool,
    /// The friend's result that the game is compared with.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub challenge: Option<Challenge>,
    /// How many table rounds the person set out to play. A challenge sets this, unless it comes after those rounds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub planned_rounds: Option<u32>,
}

impl Marks {
    /// Takes over the challenge of an `other` copy of the game, unless this copy has its own.
    pub(super) fn add_challenge_of(&mut self, other: &Self) {
        self.challenge = self.challenge.take().or_else(|| other.challenge.clone());
        self.planned_rounds = self.planned_rounds.or(other.planned_rounds);
    }

    /// Chooses between the challenges of two equally long copies of a game. The choice does not depend on which copy
    /// is `self`, so two devices agree after an exchange. A challenge with moves wins over a bare score.
    pub(super) fn agree_on_challenge(&mut self, other: &Self) {
        let rank = |marks: &Self| {
            let challenge = marks.challenge.as_ref().map(|challenge| (challenge.has_moves(), challenge.to_query()));
            (challenge, marks.planned_rounds)
        };
        if rank(other) > rank(self) {
            self.challenge = other.challenge.clone();
            self.planned_rounds = other.planned_rounds;
        }
    }
}

/// Everything about a game except its moves and cards. Lists and scores need only this.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    pub kind: GameKind,
    pub deal: Deal,
    /// When the game began, in whole microseconds.
    pub started: Timestamp,
    /// When the latest move was made, in whole microseconds.
    pub played: Timestamp,
    pub marks: Marks,
    /// `None` if the game has had no help.
    pub help: Option<Help>,
    /// The number of moves, including the bots' moves.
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

    /// Whether the game has a move to review. Leaving the table is a move, but there is nothing to review in it.
    pub fn has_decisions(&self) -> bool {
        self.moves > usize::from(self.outcome.finished)
    }

    /// Whether the person has neither made a decision nor asked for a hint. Such a game counts for nothing, and is not
    /// saved. Only releases 1.0 and 1.1 have saved such games.
    pub fn is_empty(&self) -> bool {
        // A coached game is helped from its start, so there only the date shows that a hint was asked for.
        let has_asked_for_help = self.is_helped() && (!self.is_coached() || self.played != self.started);
        !self.has_decisions() && !has_asked_for_help
    }

    /// Whether the game was imported from a single record. A record has no dates, so both of the game's dates are the
    /// moment of the import, and the game is marked as a repeat.
    pub(super) fn is_from_record(&self) -> bool {
        self.has_decisions() && self.marks.repeat && self.started == self.played
    }

    /// Whether the person has really played this game: it is not empty, and is not an imported record.
    pub fn is_own_try(&self) -> bool {
        !self.is_empty() && !self.is_from_record()
    }

    /// How the game stood before its first help, or how it stands now if it has had no help.
    pub fn outcome_before_help(&self) -> Outcome {
        self.help.map_or(self.outcome, |help| help.before)
    }

    /// Whether two summaries are of the same game, even if one of them has more moves.
    pub(super) fn has_same_start(&self, other: &Self) -> bool {
        self.started == other.started && self.kind == other.kind && self.deal == other.deal
    }

    /// Combines `more` with the help that the game already has. Help is never removed, and the earlier help counts.
    pub(super) fn add_help(&mut self, more: Option<Help>) {
        let Some(more) = more else { return };
        let help = self.help.get_or_insert(more);
        help.coached |= more.coached;
        if more.before.rounds < help.before.rounds {
            help.before = more.before;
        }
    }
}

/// Cuts a time down to whole microseconds, which is all that a storage keeps.
pub(crate) fn in_microseconds(moment: Timestamp) -> Timestamp {
    Timestamp::from_microsecond(moment.as_microsecond()).unwrap_or(moment)
}

/// One line of a list of games.
#[derive(Clone, Debug)]
pub struct ListEntry {
    pub key: GameKey,
    pub summary: Summary,
    /// The local time of the game's latest move.
    pub played: DateTime,
    /// Whether the storage has the whole game.
    pub saved: bool,
}

impl ListEntry {
    pub(super) fn new(key: GameKey, summary: Summary, saved: bool, clock: &dyn Clock) -> Self {
        Self { key, played: clock.local(summary.played), summary, saved }
    }
}
