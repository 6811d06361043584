//! A game together with its dates and marks.

use jiff::{SignedDuration, Timestamp};

use super::challenge::Challenge;
use super::session::{GameKind, Outcome, RecordedMove, RefusedMove, Replay, ReplayError, Session};
use super::storage::{Log, join_words};
use super::summary::{Help, Marks, Summary, in_microseconds};

/// How much help the coach gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HelpKind {
    /// One hint, or a review.
    Once,
    /// A comment on every move from now on.
    EveryMove,
}

/// A game that can be played, and the summary that is saved with it.
#[derive(Clone, Debug)]
pub struct SavedGame {
    session: Session,
    /// The summary's `moves` and `outcome` always agree with the session.
    pub(super) summary: Summary,
}

/// A game as a storage holds it. It takes far less memory than a [`SavedGame`], but cannot be played.
#[derive(Debug)]
pub struct LoggedGame {
    pub(super) summary: Summary,
    pub(super) log: Log,
}

impl SavedGame {
    /// A game that began at `started`, and has no help and no marks.
    pub(super) fn new(session: Session, started: Timestamp) -> Self {
        let record = session.record();
        let started = in_microseconds(started);
        let summary = Summary {
            kind: record.kind,
            deal: record.deal.clone(),
            started,
            played: started,
            marks: Marks::default(),
            help: None,
            moves: record.moves.len(),
            outcome: record.outcome,
        };
        Self { session, summary }
    }

    /// Rebuilds a stored game by playing its moves again, and checks that they deal the cards in the log.
    pub(super) fn replay(summary: Summary, log: &Log) -> Result<Self, ReplayError> {
        let mut session = Replay::of_words(summary.kind, summary.deal.clone(), &log.moves, &log.cards)?;
        session.plan_rounds(summary.marks.planned_rounds);
        let mut game = Self { session, summary };
        game.update_summary();
        Ok(game)
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    pub(super) fn play(&mut self, choice: RecordedMove, now: Timestamp) -> Result<(), RefusedMove> {
        self.session.play(choice)?;
        self.update_summary();
        self.mark_played(now);
        Ok(())
    }

    pub(super) fn mark_played(&mut self, now: Timestamp) {
        // Even on a coarse clock, a played game must not look like an imported record, whose two dates are equal.
        let is_same_moment = in_microseconds(now) == self.summary.started;
        let delay = SignedDuration::from_micros(i64::from(is_same_moment));
        self.summary.played = in_microseconds(now.checked_add(delay).unwrap_or(now));
    }

    fn update_summary(&mut self) {
        let record = self.session.record();
        self.summary.moves = record.moves.len();
        self.summary.outcome = record.outcome;
    }

    /// Marks the game as helped from this move on. Advice on a finished game does not count as help.
    pub(super) fn mark_helped(&mut self, kind: HelpKind) {
        if !self.summary.outcome.finished {
            let before =
                if self.summary.kind == GameKind::Solitaire { Outcome::default() } else { self.summary.outcome };
            self.summary.add_help(Some(Help { before, coached: kind == HelpKind::EveryMove }));
        }
    }

    /// Makes `challenge` the result that the game is compared with, in place of any earlier one.
    pub(super) fn accept(&mut self, challenge: Challenge) {
        let Outcome { finished, rounds: rounds_played, .. } = self.summary.outcome;
        if !finished && challenge.rounds().is_some_and(|rounds| i64::from(rounds) > rounds_played) {
            self.summary.marks.planned_rounds = challenge.rounds();
            self.session.plan_rounds(challenge.rounds());
        }
        self.summary.marks.challenge = Some(challenge);
    }

    /// The game's log without its first `moves` moves and its first `cards` cards.
    pub(super) fn log_after(&self, moves: usize, cards: usize) -> Log {
        let record = self.session.record();
        Log { moves: join_words(record.moves.iter().skip(moves)), cards: join_words(record.cards.iter().skip(cards)) }
    }

    pub(super) fn to_logged(&self) -> LoggedGame {
        LoggedGame { summary: self.summary.clone(), log: self.log_after(0, 0) }
    }
}
