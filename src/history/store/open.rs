//! The games that are in memory.

use crate::cards::Dice;
use crate::history::deals;
use crate::history::saved_game::SavedGame;
use crate::history::session::{Decision, Engine};
use crate::history::summary::{GameId, GameKey, Summary};

/// How many fully saved games stay in memory, so that a move needs no replay.
const MAX_SAVED_IN_MEMORY: usize = 256;

/// How much of a game the storage had after the last save.
#[derive(Clone, Copy)]
pub(super) struct LastSave {
    pub(super) id: GameId,
    pub(super) moves: usize,
    pub(super) cards: usize,
}

/// A game in memory.
pub(in crate::history) struct OpenGame {
    pub(super) ticket: u32,
    pub(in crate::history) game: SavedGame,
    pub(super) last_save: Option<LastSave>,
    /// Whether nothing of the game waits to be saved. An empty game is never saved, and so never waits.
    pub(in crate::history) saved: bool,
}

impl OpenGame {
    /// A game that the storage does not have.
    pub(super) fn unsaved(ticket: u32, game: SavedGame) -> Self {
        let saved = game.summary().is_empty();
        Self { ticket, game, last_save: None, saved }
    }

    /// A game that has just been read from the storage.
    pub(super) fn loaded(ticket: u32, game: SavedGame, id: GameId) -> Self {
        let mut open = Self::unsaved(ticket, game);
        open.mark_saved(id);
        open
    }

    pub(super) fn mark_changed(&mut self) {
        self.saved = self.last_save.is_none() && self.game.summary().is_empty();
    }

    pub(super) fn mark_saved(&mut self, id: GameId) {
        let record = self.game.session().record();
        self.last_save = Some(LastSave { id, moves: record.moves.len(), cards: record.cards.len() });
        self.saved = true;
    }

    /// The game's ID if it has ever been saved. Otherwise an empty game is named by its deal, and any other game by its
    /// ticket.
    pub(in crate::history) fn key(&self) -> GameKey {
        let summary = self.game.summary();
        match self.last_save {
            Some(last_save) => GameKey::Id(last_save.id),
            None if summary.is_empty() && !summary.is_stacked() => GameKey::New(summary.kind, summary.deal.number()),
            None => self.ticket_key(),
        }
    }

    pub(in crate::history) fn ticket_key(&self) -> GameKey {
        GameKey::Ticket(self.ticket)
    }

    /// Whether `key` is this game's key or its ticket.
    pub(in crate::history) fn has_key(&self, key: GameKey) -> bool {
        key == self.key() || key == self.ticket_key()
    }

    pub(super) fn snapshot(&self) -> Snapshot {
        let session = self.game.session();
        Snapshot {
            key: self.key(),
            ticket: self.ticket_key(),
            summary: self.game.summary().clone(),
            engine: session.engine().clone(),
            last_decision: session.last_decision(),
            saved: self.saved,
        }
    }
}

/// All the games in memory. The most recently used game comes last.
#[derive(Default)]
pub(super) struct OpenGames(pub(super) Vec<OpenGame>);

impl OpenGames {
    pub(super) fn unsaved_count(&self) -> usize {
        self.0.iter().filter(|open| !open.saved).count()
    }

    /// Adds a game, and returns its index. To make room it may drop a saved game, but never an unsaved one.
    pub(super) fn push(&mut self, open: OpenGame) -> usize {
        if self.0.len() - self.unsaved_count() >= MAX_SAVED_IN_MEMORY
            && let Some(oldest) = self.0.iter().position(|open| open.saved)
        {
            self.0.remove(oldest);
        }
        self.0.push(open);
        self.0.len() - 1
    }

    /// Takes the game with this key out of the list.
    pub(super) fn remove(&mut self, key: GameKey) -> Option<OpenGame> {
        let index = self.0.iter().rposition(|open| open.has_key(key))?;
        Some(self.0.remove(index))
    }

    /// A ticket that no game in memory has. It is random, so that a page from an earlier run of the program cannot
    /// reach a game of this run.
    pub(super) fn new_ticket(&self, dice: &mut Dice) -> u32 {
        loop {
            let ticket = deals::nine_digits(dice);
            if self.0.iter().all(|open| open.ticket != ticket) {
                return ticket;
            }
        }
    }
}

/// A game at one moment. It has enough to show the game, and it does not copy the list of moves.
#[derive(Clone, Debug)]
pub struct Snapshot {
    /// The game's ID, or another key until the game is first saved.
    pub key: GameKey,
    /// A key that follows this game, even if the game is later saved under another ID.
    pub ticket: GameKey,
    pub summary: Summary,
    pub engine: Engine,
    pub last_decision: Option<Decision>,
    /// Whether nothing of the game waits to be saved.
    pub saved: bool,
}
