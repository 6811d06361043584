//! Every game, in memory.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::cards::DealNumber;
use crate::history::storage::{Filter, Log, Order, Totals};
use crate::history::summary::{GameId, Summary};

#[derive(Clone, Default)]
pub(super) struct Games {
    /// IDs have gaps where a line was damaged.
    all: BTreeMap<GameId, (Summary, Log)>,
    /// An import looks up each game's deal.
    by_deal: FxHashMap<DealNumber, Vec<GameId>>,
}

impl Games {
    pub(super) fn next_id(&self) -> GameId {
        self.all.last_key_value().map_or(1, |(last, _)| last + 1)
    }

    pub(super) fn get(&self, id: GameId) -> Option<&(Summary, Log)> {
        self.all.get(&id)
    }

    /// Adds a game, or brings it up to date.
    pub(super) fn put(&mut self, id: GameId, summary: Summary, more: &Log) {
        if let Some(game) = self.all.get_mut(&id) {
            game.0 = summary;
            game.1.extend(more);
        } else {
            self.by_deal.entry(summary.deal.number()).or_default().push(id);
            self.all.insert(id, (summary, more.clone()));
        }
    }

    /// Undoes [`Self::put`], given what [`Self::get`] returned before it.
    pub(super) fn restore(&mut self, id: GameId, before: Option<(Summary, Log)>) {
        if let Some(game) = before {
            self.all.insert(id, game);
        } else if let Some((summary, _)) = self.all.remove(&id) {
            self.by_deal.entry(summary.deal.number()).or_default().retain(|&other| other != id);
        }
    }

    fn admitted(&self, filter: &Filter) -> Vec<(GameId, &Summary)> {
        let candidates: Box<dyn Iterator<Item = _>> = match &filter.deal {
            Some(deal) => {
                let ids = self.by_deal.get(&deal.number()).into_iter().flatten();
                Box::new(ids.filter_map(|id| self.all.get_key_value(id)))
            }
            None => Box::new(self.all.iter()),
        };
        candidates.map(|(&id, (summary, _))| (id, summary)).filter(|(_, summary)| filter.matches(summary)).collect()
    }

    pub(super) fn find(&self, filter: &Filter, order: Order, limit: usize) -> Vec<GameId> {
        let rank = |(id, game): (GameId, &Summary)| match order {
            Order::FirstStarted => (i128::from(game.started.as_microsecond()), id),
            Order::LastPlayed => (-i128::from(game.played.as_microsecond()), -id),
            Order::HighestScore => (-i128::from(game.outcome.score), id),
        };
        let mut games = self.admitted(filter);
        games.sort_unstable_by_key(|&game| rank(game));
        games.into_iter().take(limit).map(|(id, _)| id).collect()
    }

    pub(super) fn totals(&self, filter: &Filter) -> Totals {
        let outcomes = self.admitted(filter).into_iter().map(|(_, game)| game.unaided());
        outcomes.fold(Totals::default(), |sum, game| Totals {
            games: sum.games + 1,
            score: sum.score.saturating_add(game.score),
            rounds: sum.rounds.saturating_add(game.rounds),
            won: sum.won.saturating_add(game.won),
        })
    }

    pub(super) fn score_counts(&self, filter: &Filter) -> BTreeMap<i64, i64> {
        let mut counts = BTreeMap::new();
        for (_, game) in self.admitted(filter) {
            *counts.entry(game.outcome.score).or_default() += 1;
        }
        counts
    }
}
