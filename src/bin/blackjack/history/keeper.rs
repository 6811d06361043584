//! Saving games as they are played, without letting trouble with the disk stop them.

use std::time::Duration;

use anyhow::Result;

use super::database::is_damage;
use super::store::{GameId, Saved, Store};
use crate::session::{Session, Step};

/// A game got a move somewhere else first.
#[derive(Debug, thiserror::Error)]
#[error("game {0} was carried on somewhere else, so this move was not played; `blackjack resume {0}` catches up")]
pub struct MovedOn(GameId);

/// A game in play, and how much of it is saved.
pub struct KeptGame {
    session: Session,
    saved: Option<Saved>,
}

impl KeptGame {
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// `None` while none of the game is saved.
    pub fn id(&self) -> Option<GameId> {
        self.saved.map(|saved| saved.id)
    }

    /// Whether this deal had been played before.
    pub fn is_repeat(&self) -> bool {
        self.saved.is_some_and(|saved| saved.repeated)
    }

    /// Whether every move is saved.
    pub fn is_saved(&self) -> bool {
        self.saved.is_some_and(|saved| saved.moves == self.session.record().moves.len())
    }
}

/// Makes moves and saves them. The default one saves nothing.
#[derive(Default)]
pub struct Keeper {
    store: Option<Store>,
    /// The first thing that went wrong. It is told once.
    trouble: Option<String>,
}

impl Keeper {
    pub fn new(save: bool) -> Self {
        match save.then(Store::open).transpose() {
            Ok(store) => Self { store, trouble: None },
            Err(error) => {
                let mut keeper = Self::default();
                keeper.warn(format!("{error:#}"));
                keeper
            }
        }
    }

    pub fn store(&self) -> Option<&Store> {
        self.store.as_ref()
    }

    pub fn trouble(&self) -> Option<&str> {
        self.trouble.as_deref()
    }

    pub fn begin(&mut self, session: Session) -> Result<KeptGame, MovedOn> {
        let mut game = KeptGame { session, saved: None };
        self.save(&mut game).map(|()| game)
    }

    /// A saved game as it stands now; `None` if there is no such game.
    pub fn load(&self, id: GameId) -> Result<Option<KeptGame>> {
        let loaded = self.store.as_ref().map_or(Ok(None), |store| store.load_for_play(id))?;
        Ok(loaded.map(|(session, saved)| KeptGame { session, saved: Some(saved) }))
    }

    /// Whether the database has news of `game` from somewhere else.
    pub fn is_stale(&self, game: &KeptGame) -> bool {
        let (Some(store), Some(saved)) = (&self.store, game.saved) else { return false };
        let helped = game.session.record().helped;
        store
            .entry(saved.id)
            .is_ok_and(|kept| kept.is_none_or(|kept| kept.moves != saved.moves || (kept.helped && !helped)))
    }

    /// Makes the person's move and saves it, before anyone sees what came of it. After a
    /// [`MovedOn`], `game` is of no more use.
    pub fn play(&mut self, game: &mut KeptGame, step: Step) -> Result<()> {
        game.session.play(step)?;
        Ok(self.save(game)?)
    }

    /// Marks the game as helped, before any help is given.
    pub fn help(&mut self, game: &mut KeptGame, coach_every_move: bool) -> Result<(), MovedOn> {
        game.session.set_help(true, coach_every_move || game.session.record().coached);
        self.save(game)
    }

    /// A save that fails is made up for by the next that works.
    fn save(&mut self, game: &mut KeptGame) -> Result<(), MovedOn> {
        let Some(store) = &mut self.store else { return Ok(()) };
        match store.write(game.session.record(), game.saved) {
            Ok(Some(saved)) => game.saved = Some(saved),
            Ok(None) => return Err(MovedOn(game.id().unwrap_or_default())),
            Err(error) => {
                let trouble = format!("cannot write to {}: {error}", store.path.display());
                // Later tries must not hold up every move.
                if is_damage(&error) || store.connection.busy_timeout(Duration::from_millis(50)).is_err() {
                    self.store = None;
                }
                self.warn(trouble);
            }
        }
        Ok(())
    }

    fn warn(&mut self, trouble: String) {
        if self.trouble.is_none() {
            crate::text::tell(&format!("warning: {trouble}. You can play, but the game is not being saved."));
            self.trouble = Some(trouble);
        }
    }
}

impl From<Store> for Keeper {
    fn from(store: Store) -> Self {
        Self { store: Some(store), trouble: None }
    }
}
