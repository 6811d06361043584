//! A game with its dates and marks.

use std::fmt::Display;

use jiff::Timestamp;

use super::error::Error;
use super::session::{Kind, Outcome, Record, RecordedMove, Refusal, Replay, ReplayError, Session};
use super::storage::{Log, Reader};
use super::summary::{GameId, GameKey, Help, Summary, in_microseconds};

/// How much help is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HelpKind {
    /// A hint, or a review.
    Once,
    /// A comment on every move from now on.
    EveryMove,
}

#[derive(Clone, Debug)]
pub struct KeptGame {
    session: Session,
    /// Its `moves` and `outcome` follow the session's.
    pub(super) summary: Summary,
}

impl KeptGame {
    /// The game with no marks.
    pub(super) fn new(session: Session, started: Timestamp) -> Self {
        let (Record { kind, deal, moves, outcome, .. }, started) = (session.record(), in_microseconds(started));
        let summary = Summary {
            kind: *kind,
            deal: deal.clone(),
            started,
            played: started,
            daily: false,
            repeat: false,
            help: None,
            moves: moves.len(),
            outcome: *outcome,
        };
        Self { session, summary }
    }

    /// Replays a stored game.
    pub(super) fn load(reader: &dyn Reader, id: GameId) -> Result<Self, Error> {
        let summary = reader.summary(id)?.ok_or(Error::NoSuchGame(GameKey::Id(id)))?;
        let session = replay(&summary, &reader.log(id)?).map_err(|fault| Error::Damaged(id, fault))?;
        let Record { moves, outcome, .. } = session.record();
        let summary = Summary { moves: moves.len(), outcome: *outcome, ..summary };
        Ok(Self { session, summary })
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    pub(super) fn play(&mut self, choice: RecordedMove, now: Timestamp) -> Result<(), Refusal> {
        self.session.play(choice)?;
        let Record { moves, outcome, .. } = self.session.record();
        (self.summary.moves, self.summary.outcome, self.summary.played) = (moves.len(), *outcome, in_microseconds(now));
        Ok(())
    }

    /// Marks the game as helped from here on. Once it is over, nothing is help.
    pub(super) fn help(&mut self, kind: HelpKind) {
        if !self.summary.outcome.finished {
            let before = if self.summary.kind == Kind::Solitaire { Outcome::default() } else { self.summary.outcome };
            self.summary.add_help(Some(Help { before, coached: kind == HelpKind::EveryMove }));
        }
    }

    /// The log without its first `moves` moves and `cards` cards.
    pub(super) fn log_after(&self, moves: usize, cards: usize) -> Log {
        let record = self.session.record();
        Log { moves: words(record.moves.iter().skip(moves)), cards: words(record.cards.iter().skip(cards)) }
    }
}

fn replay(summary: &Summary, log: &Log) -> Result<Session, ReplayError> {
    let mut replay = Replay::new(summary.kind, summary.deal.clone())?;
    log.moves.split_whitespace().try_for_each(|word| replay.push(word))?;
    replay.finish(&log.cards.split_whitespace().map(str::parse).collect::<Result<Vec<_>, _>>()?)
}

fn words(items: impl Iterator<Item: Display>) -> String {
    items.map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}
