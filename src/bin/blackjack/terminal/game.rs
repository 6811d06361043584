//! What solitaire and the table game share when they are played in the terminal: making moves and saving them.

use anyhow::{Result, bail};

use blackjack::history::{Engine, Error, GameKey, HelpKind, RecordedMove, Snapshot, StorageError, captions};
use blackjack::{solitaire, table};

use super::console::Console;
use crate::host::Saver;

/// A game of either kind that is being played in the terminal.
pub struct TerminalGame {
    pub console: Console,
    pub saver: Saver,
    /// The state of the game that the player last saw.
    pub snapshot: Snapshot,
}

/// The error for a game in which another program has made a move first.
#[derive(Debug, thiserror::Error)]
#[error("{cause}. To continue the game here, run `blackjack resume {0}`", cause = Error::ChangedElsewhere(*.0))]
pub struct ChangedElsewhereError(GameKey);

impl TerminalGame {
    /// A copy of the game's current state, or `None` if this is not a solitaire game.
    pub(super) fn solitaire_state(&self) -> Option<solitaire::Game> {
        if let Engine::Solitaire(game) = &self.snapshot.engine { Some(game.clone()) } else { None }
    }

    /// A copy of the game's current state, or `None` if this is not a table game.
    pub(super) fn table_state(&self) -> Option<table::Game> {
        if let Engine::Table(game) = &self.snapshot.engine { Some(game.clone()) } else { None }
    }

    /// Makes the player's move and saves it. It fails if another program has made a move in this game first.
    pub(super) fn play_move(&mut self, choice: RecordedMove) -> Result<()> {
        let result = self.saver.store().lock().play(self.snapshot.ticket, self.snapshot.summary.moves, choice);
        self.update_snapshot(result)
    }

    /// Marks the game as helped, which affects its ranking. Call this before showing any advice.
    pub(super) fn mark_helped(&mut self) -> Result<()> {
        let moves_seen = self.snapshot.summary.moves;
        let result = self.saver.store().lock().mark_helped(self.snapshot.ticket, moves_seen, HelpKind::Once);
        self.update_snapshot(result)
    }

    /// Takes the `result` of a change to the game as its current state, and tells the player if saving has stopped or
    /// works again. If the change failed, its error is returned.
    fn update_snapshot(&mut self, result: Result<Snapshot, Error>) -> Result<()> {
        match result {
            Ok(snapshot) => self.snapshot = snapshot,
            Err(Error::ChangedElsewhere(key)) => bail!(ChangedElsewhereError(key)),
            Err(error) => return Err(error.into()),
        }
        self.saver.report_status_change();
        Ok(())
    }

    /// Why the game is not being saved. This is `None` if saving works, or if the player turned it off.
    pub(super) fn storage_error(&self) -> Option<StorageError> {
        match self.saver.store().lock().storage_error() {
            None | Some(StorageError::TurnedOff(_)) => None,
            Some(error) => Some(error.clone()),
        }
    }

    /// Prints how a finished game compares with its score to beat, if it has one.
    pub(super) fn print_comparison(&mut self) -> Result<()> {
        let summary = &self.snapshot.summary;
        if let Some(challenge) = summary.marks.challenge.as_ref().filter(|_| summary.outcome.finished) {
            let own_score =
                challenge.score_to_compare(self.saver.store().lock().whole_game(self.snapshot.ticket)?.session());
            self.console.print_line(challenge.describe_comparison(own_score))?;
        }
        Ok(())
    }

    /// Prints how to review and share a finished game, or how to resume an unfinished one. A pipe gets nothing.
    pub(super) fn print_next_steps(&mut self) -> Result<()> {
        if !self.console.output_is_terminal() {
            return Ok(());
        }
        let saved_key = self.saved_key();
        if self.snapshot.summary.outcome.finished {
            if let Some(key) = saved_key {
                let question = match self.snapshot.engine {
                    Engine::Solitaire(_) => "Skill or luck?",
                    Engine::Table(_) => "What did your moves cost?",
                };
                self.console.print_line(format!("{question} Find out with: blackjack review {key}"))?;
            }
            let summary = &self.snapshot.summary;
            self.console
                .print_line(format!("To share: {}", captions::share(summary, &captions::deal(&summary.deal))))?;
        } else if let Some(key) = saved_key {
            self.console.print_line(format!("Saved. To continue: blackjack resume {key}"))?;
        }
        Ok(())
    }

    /// The key by which other commands find this game, or `None` if the game is not saved whole.
    fn saved_key(&self) -> Option<GameKey> {
        let latest = self.saver.store().lock().game(self.snapshot.ticket).ok()?;
        (latest.saved && matches!(latest.key, GameKey::Id(_))).then_some(latest.key)
    }
}
