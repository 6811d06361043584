//! Every game, in memory.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::cards::DealNumber;
use crate::play::storage::{Filter, Log, Order, Reader, StorageError, Totals};
use crate::play::summary::{GameId, Summary};

#[derive(Clone, Default)]
pub(super) struct Games {
    /// Game 1 comes first.
    all: Vec<(Summary, Log)>,
    /// An import looks up each game's deal.
    by_deal: FxHashMap<DealNumber, Vec<GameId>>,
}

impl Games {
    pub(super) fn next_id(&self) -> GameId {
        self.all.len() as GameId + 1
    }

    /// Adds the next game, or brings one up to date. `None` if `id` is neither.
    pub(super) fn put(&mut self, id: GameId, summary: Summary, more: &Log) -> Option<()> {
        if id == self.next_id() {
            self.by_deal.entry(summary.deal.number()).or_default().push(id);
            self.all.push((summary, more.clone()));
        } else {
            let game = self.all.get_mut(place(id)?)?;
            game.0 = summary;
            game.1.extend(more);
        }
        Some(())
    }

    fn get(&self, id: GameId) -> Option<&(Summary, Log)> {
        self.all.get(place(id)?)
    }

    fn admitted(&self, filter: &Filter) -> Vec<(GameId, &Summary)> {
        let candidates = match &filter.deal {
            Some(deal) => self.by_deal.get(&deal.number()).cloned().unwrap_or_default(),
            None => (1..self.next_id()).collect(),
        };
        let games = candidates.into_iter().filter_map(|id| Some((id, &self.get(id)?.0)));
        games.filter(|(_, summary)| filter.admits(summary)).collect()
    }
}

fn place(id: GameId) -> Option<usize> {
    usize::try_from(id).ok()?.checked_sub(1)
}

impl Reader for Games {
    fn find(&self, filter: &Filter, order: Order, limit: usize) -> Result<Vec<GameId>, StorageError> {
        let rank = |(id, game): (GameId, &Summary)| match order {
            Order::FirstStarted => (i128::from(game.started.as_microsecond()), id),
            Order::LastPlayed => (-i128::from(game.played.as_microsecond()), -id),
            Order::HighestScore => (-i128::from(game.outcome.score), id),
        };
        let mut games = self.admitted(filter);
        games.sort_unstable_by_key(|&game| rank(game));
        Ok(games.into_iter().take(limit).map(|(id, _)| id).collect())
    }

    fn totals(&self, filter: &Filter) -> Result<Totals, StorageError> {
        let outcomes = self.admitted(filter).into_iter().map(|(_, game)| game.unaided());
        Ok(outcomes.fold(Totals::default(), |sum, game| Totals {
            games: sum.games + 1,
            score: sum.score.saturating_add(game.score),
            rounds: sum.rounds.saturating_add(game.rounds),
            won: sum.won.saturating_add(game.won),
        }))
    }

    fn score_counts(&self, filter: &Filter) -> Result<BTreeMap<i64, i64>, StorageError> {
        let mut counts = BTreeMap::new();
        for (_, game) in self.admitted(filter) {
            *counts.entry(game.outcome.score).or_default() += 1;
        }
        Ok(counts)
    }

    fn summary(&self, id: GameId) -> Result<Option<Summary>, StorageError> {
        Ok(self.get(id).map(|(summary, _)| summary.clone()))
    }

    fn log(&self, id: GameId) -> Result<Log, StorageError> {
        Ok(self.get(id).map(|(_, log)| log.clone()).unwrap_or_default())
    }
}
