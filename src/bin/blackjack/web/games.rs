//! The games that the server has in play.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use axum::http::StatusCode;

use super::failure::Failure;
use crate::history::{GameId, Keeper, KeptGame, MovedOn, Store};
use crate::session::{Session, deals};

/// Games are kept in memory so that a move needs no replay; beyond this many, the saved ones go.
const IN_MEMORY: usize = 64;

pub struct Games(Mutex<Shelf>);

struct Shelf {
    keeper: Keeper,
    games: HashMap<GameId, KeptGame>,
}

/// Whether a change was made. It is not when the page that asked was out of date.
pub enum Change {
    Made,
    Stale,
}

impl Games {
    pub fn new(keeper: Keeper) -> Self {
        Self(Mutex::new(Shelf { keeper, games: HashMap::new() }))
    }

    fn shelf(&self) -> MutexGuard<'_, Shelf> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Asks the history, if there is one.
    pub fn ask<T>(&self, query: impl FnOnce(&Store) -> Result<T>) -> Result<Option<T>> {
        self.shelf().keeper.store().map(query).transpose()
    }

    /// Why games are not being saved, if something is wrong.
    pub fn trouble(&self) -> Option<String> {
        self.shelf().keeper.trouble().map(str::to_owned)
    }

    pub fn begin(&self, session: Session) -> Result<GameId> {
        let mut shelf = self.shelf();
        let game = shelf.keeper.begin(session)?;
        // A game that cannot be saved gets an ID that no saved game has, in this run or a later one.
        let id = game.id().map_or_else(|| deals::fresh().map(|number| -number.get().cast_signed()), Ok)?;
        shelf.make_room();
        shelf.games.insert(id, game);
        Ok(id)
    }

    pub fn look<T>(&self, id: GameId, view: impl FnOnce(&KeptGame) -> T) -> Result<T, Failure> {
        Ok(view(self.shelf().current(id)?.1))
    }

    /// Changes a game, if it has had exactly `moves` moves: then a request that comes twice, or from
    /// an old page, does nothing.
    pub fn change(
        &self,
        id: GameId,
        moves: usize,
        change: impl FnOnce(&mut Keeper, &mut KeptGame) -> Result<()>,
    ) -> Result<Change, Failure> {
        let mut shelf = self.shelf();
        let (keeper, game) = shelf.current(id)?;
        if game.session().record().moves.len() != moves {
            return Ok(Change::Stale);
        }
        match change(keeper, game) {
            Ok(()) => Ok(Change::Made),
            Err(error) if error.is::<MovedOn>() => {
                shelf.games.remove(&id);
                Ok(Change::Stale)
            }
            Err(refusal) => Err(Failure(StatusCode::UNPROCESSABLE_ENTITY, refusal.to_string())),
        }
    }
}

impl Shelf {
    /// The game as it stands, even if a terminal has moved it on.
    fn current(&mut self, id: GameId) -> Result<(&mut Keeper, &mut KeptGame), Failure> {
        if self.games.get(&id).is_none_or(|game| self.keeper.is_stale(game)) {
            self.games.remove(&id);
            self.make_room();
        }
        let game = match self.games.entry(id) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(self.keeper.load(id)?.ok_or_else(|| Failure::not_found("game"))?),
        };
        Ok((&mut self.keeper, game))
    }

    fn make_room(&mut self) {
        if self.games.len() >= IN_MEMORY {
            self.games.retain(|&id, game| game.id() != Some(id) || !game.is_saved());
        }
    }
}
