//! A storage that lasts as long as it is in memory.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Filter, Log, Order, Reader, Storage, StorageError, Totals, Writer};
use crate::play::summary::{GameId, Summary};

type Games = BTreeMap<GameId, (Summary, Log)>;

/// Its clones have the same games, as two programs with one file do.
#[derive(Clone, Default)]
pub struct MemoryStorage(Arc<Mutex<Games>>);

/// Changes are made to a copy, which a commit puts in place.
struct Change<'a> {
    committed: MutexGuard<'a, Games>,
    changed: Option<Games>,
}

impl Storage for MemoryStorage {
    fn read(&mut self) -> Result<Box<dyn Reader + '_>, StorageError> {
        Ok(self.write()?)
    }

    fn write(&mut self) -> Result<Box<dyn Writer + '_>, StorageError> {
        Ok(Box::new(Change { committed: self.0.lock().unwrap_or_else(PoisonError::into_inner), changed: None }))
    }
}

impl Change<'_> {
    fn games(&self) -> &Games {
        self.changed.as_ref().unwrap_or(&self.committed)
    }

    fn games_mut(&mut self) -> &mut Games {
        self.changed.get_or_insert_with(|| self.committed.clone())
    }

    fn admitted(&self, filter: &Filter) -> impl Iterator<Item = (GameId, &Summary)> {
        self.games().iter().map(|(&id, (summary, _))| (id, summary)).filter(|(_, summary)| filter.admits(summary))
    }
}

impl Reader for Change<'_> {
    fn find(&self, filter: &Filter, order: Order, limit: usize) -> Result<Vec<GameId>, StorageError> {
        let mut games: Vec<_> = self.admitted(filter).collect();
        match order {
            Order::FirstStarted => games.sort_by_key(|&(id, game)| (game.started, id)),
            Order::LastPlayed => games.sort_by_key(|&(id, game)| Reverse((game.played, id))),
            Order::HighestScore => games.sort_by_key(|&(id, game)| (Reverse(game.outcome.score), id)),
        }
        Ok(games.into_iter().take(limit).map(|(id, _)| id).collect())
    }

    fn totals(&self, filter: &Filter) -> Result<Totals, StorageError> {
        let outcomes = self.admitted(filter).map(|(_, game)| game.unaided());
        Ok(outcomes.fold(Totals::default(), |sum, game| Totals {
            games: sum.games + 1,
            score: sum.score + game.score,
            rounds: sum.rounds + game.rounds,
            won: sum.won + game.won,
        }))
    }

    fn score_counts(&self, filter: &Filter) -> Result<BTreeMap<i64, i64>, StorageError> {
        let mut counts = BTreeMap::new();
        self.admitted(filter).for_each(|(_, game)| *counts.entry(game.outcome.score).or_default() += 1);
        Ok(counts)
    }

    fn summary(&self, id: GameId) -> Result<Option<Summary>, StorageError> {
        Ok(self.games().get(&id).map(|(summary, _)| summary.clone()))
    }

    fn log(&self, id: GameId) -> Result<Log, StorageError> {
        Ok(self.games().get(&id).map(|(_, log)| log.clone()).unwrap_or_default())
    }
}

impl Writer for Change<'_> {
    fn add(&mut self, summary: &Summary, log: &Log) -> Result<GameId, StorageError> {
        let id = self.games().last_key_value().map_or(1, |(last, _)| last + 1);
        self.games_mut().insert(id, (summary.clone(), log.clone()));
        Ok(id)
    }

    fn update(&mut self, id: GameId, summary: &Summary, more: &Log) -> Result<(), StorageError> {
        if let Some(game) = self.games_mut().get_mut(&id) {
            game.0 = summary.clone();
            game.1.extend(more);
        }
        Ok(())
    }

    fn commit(mut self: Box<Self>) -> Result<(), StorageError> {
        if let Some(changed) = self.changed {
            *self.committed = changed;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::MemoryStorage;

    crate::storage_tests!(|test| test(&mut MemoryStorage::default()));
}
