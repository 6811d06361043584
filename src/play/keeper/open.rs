//! A game that is in memory.

use crate::play::advice;
use crate::play::kept::KeptGame;
use crate::play::session::{Decision, Engine};
use crate::play::summary::{GameId, GameKey, Summary};

/// How much of a game storage has.
#[derive(Clone, Copy)]
pub(super) struct Stored {
    pub(super) id: GameId,
    pub(super) moves: usize,
    pub(super) cards: usize,
}

pub(super) struct OpenGame {
    pub(super) ticket: u32,
    pub(super) game: KeptGame,
    pub(super) stored: Option<Stored>,
    /// Whether storage has every move and mark.
    pub(super) saved: bool,
}

impl OpenGame {
    pub(super) fn unsaved(ticket: u32, game: KeptGame) -> Self {
        Self { ticket, game, stored: None, saved: false }
    }

    pub(super) fn mark_saved(&mut self, id: GameId) {
        let record = self.game.session().record();
        (self.stored, self.saved) = (Some(Stored { id, moves: record.moves.len(), cards: record.cards.len() }), true);
    }

    pub(super) fn key(&self) -> GameKey {
        self.stored.map_or(GameKey::Ticket(self.ticket), |stored| GameKey::Id(stored.id))
    }

    pub(super) fn answers_to(&self, key: GameKey) -> bool {
        key == self.key() || key == GameKey::Ticket(self.ticket)
    }

    pub(super) fn snapshot(&self) -> Snapshot {
        let session = self.game.session();
        Snapshot {
            key: self.key(),
            ticket: GameKey::Ticket(self.ticket),
            summary: self.game.summary().clone(),
            engine: session.engine().clone(),
            last_decision: session.last_decision(),
            saved: self.saved,
        }
    }
}

/// A game at one moment: enough to show it, and as cheap to make in a long game as in a short one.
#[derive(Clone, Debug)]
pub struct Snapshot {
    /// Its ID, once it has one.
    pub key: GameKey,
    /// Follows this game, even if it comes to be saved under another ID.
    pub ticket: GameKey,
    pub summary: Summary,
    pub engine: Engine,
    pub last_decision: Option<Decision>,
    pub saved: bool,
}

impl Snapshot {
    /// The coach's comment on the latest move, if this game has them. It takes some milliseconds.
    pub fn comment(&self) -> Option<String> {
        self.last_decision.as_ref().filter(|_| self.summary.is_coached()).map(advice::comment)
    }
}
