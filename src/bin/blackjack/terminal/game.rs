//! A kept game at the terminal: what the conversations of both games need.

use anyhow::{Result, anyhow};
use blackjack::history::{Engine, Error, GameKey, HelpKind, RecordedMove, Snapshot, StorageError, captions};
use blackjack::{solitaire, table};

use super::console::Console;
use crate::host::Saver;

pub struct TerminalGame {
    pub console: Console,
    pub saver: Saver,
    /// The game as the person last saw it.
    pub shown: Snapshot,
}

/// The game got a move somewhere else first.
#[derive(Debug, thiserror::Error)]
#[error("{cause}; `blackjack resume {0}` catches up", cause = Error::ChangedElsewhere(*.0))]
pub struct ChangedElsewhere(GameKey);

impl TerminalGame {
    pub(super) fn solitaire(&self) -> Option<solitaire::Game> {
        if let Engine::Solitaire(game) = &self.shown.engine { Some(game.clone()) } else { None }
    }

    pub(super) fn table(&self) -> Option<table::Game> {
        if let Engine::Table(game) = &self.shown.engine { Some(game.clone()) } else { None }
    }

    pub(super) fn make(&mut self, choice: RecordedMove) -> Result<()> {
        let played = self.saver.store().lock().play(self.shown.ticket, self.shown.summary.moves, choice);
        self.show(played)
    }

    /// Call this before showing any advice.
    pub(super) fn mark_helped(&mut self) -> Result<()> {
        let helped = self.saver.store().lock().mark_helped(self.shown.ticket, self.shown.summary.moves, HelpKind::Once);
        self.show(helped)
    }

    fn show(&mut self, changed: Result<Snapshot, Error>) -> Result<()> {
        self.shown = changed.map_err(|error| match error {
            Error::ChangedElsewhere(key) => anyhow!(ChangedElsewhere(key)),
            other => other.into(),
        })?;
        self.saver.report();
        Ok(())
    }

    /// Why the game is not being saved, unless it is or that was asked for.
    pub(super) fn storage_error(&self) -> Option<StorageError> {
        self.saver.store().lock().storage_error().filter(|trouble| !matches!(trouble, StorageError::Off(_))).cloned()
    }

    /// At a terminal, says what can be done with the game next.
    pub(super) fn farewell(&mut self) -> Result<()> {
        if !self.console.is_on_screen() {
            return Ok(());
        }
        let now = self.saver.store().lock().game(self.shown.ticket);
        let (id, mut lines) = (now.ok().filter(|game| game.saved).map(|game| game.key), Vec::new());
        if self.shown.summary.outcome.finished {
            let question = if self.table().is_some() { "What did your moves cost?" } else { "Skill or luck?" };
            lines.extend(id.map(|id| format!("{question} Find out with: blackjack review {id}")));
            lines.push(format!("To share: {}", captions::share(&self.shown.summary)));
        } else {
            lines.extend(id.map(|id| format!("Saved. Carry on with: blackjack resume {id}")));
        }
        Ok(self.console.say_all(lines)?)
    }
}
