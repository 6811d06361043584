//! All of a journal's games, in memory.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::cards::DealNumber;
use crate::history::storage::{Filter, Log, Order, Totals};
use crate::history::summary::{GameId, Summary};

#[derive(Clone, Default)]
pub(super) struct Games {
    /// The highest ID that a game has had.
    pub(super) last_id: GameId,
    all: BTreeMap<GameId, (Summary, Log)>,
    /// The IDs of the games on each deal, because an import looks up the deal of every game.
    by_deal: FxHashMap<DealNumber, Vec<GameId>>,
}

impl Games {
    pub(super) fn get(&self, id: GameId) -> Option<&(Summary, Log)> {
        self.all.get(&id)
    }

    /// Adds a game. If the ID exists, it replaces the game's summary and adds `more` to its log.
    pub(super) fn put(&mut self, id: GameId, summary: Summary, more: &Log) {
        self.last_id = self.last_id.max(id);
        if let Some((old_summary, log)) = self.all.get_mut(&id) {
            *old_summary = summary;
            log.extend(more);
        } else {
            self.by_deal.entry(summary.deal.number()).or_default().push(id);
            self.all.insert(id, (summary, more.clone()));
        }
    }

    pub(super) fn remove(&mut self, id: GameId) {
        if let Some((summary, _)) = self.all.remove(&id) {
            self.by_deal.entry(summary.deal.number()).or_default().retain(|&other| other != id);
        }
    }

    fn matching(&self, filter: &Filter) -> Vec<(GameId, &Summary)> {
        let candidates: Box<dyn Iterator<Item = _>> = match &filter.deal {
            Some(deal) => {
                let ids = self.by_deal.get(&deal.number()).into_iter().flatten();
                Box::new(ids.filter_map(|id| self.all.get_key_value(id)))
            }
            None => Box::new(self.all.iter()),
        };
        candidates.map(|(&id, (summary, _))| (id, summary)).filter(|(_, summary)| filter.matches(summary)).collect()
    }

    /// The IDs of the first `limit` games that match `filter`, in this order.
    pub(super) fn find(&self, filter: &Filter, order: Order, limit: usize) -> Vec<GameId> {
        let sort_key = |(id, game): (GameId, &Summary)| match order {
            Order::FirstStarted => (game.started.as_microsecond(), game.played.as_microsecond(), id),
            Order::LastPlayed => (-game.played.as_microsecond(), 0, -id),
            Order::HighestScore => (game.outcome.score.saturating_neg(), 0, id),
        };
        let mut games = self.matching(filter);
        games.sort_unstable_by_key(|&game| sort_key(game));
        games.into_iter().take(limit).map(|(id, _)| id).collect()
    }

    /// Counts the games that match `filter`, and adds up their outcomes before any help.
    pub(super) fn totals(&self, filter: &Filter) -> Totals {
        let outcomes = self.matching(filter).into_iter().map(|(_, game)| game.outcome_before_help());
        outcomes.fold(Totals::default(), |sum, game| Totals {
            games: sum.games + 1,
            score: sum.score.saturating_add(game.score),
            rounds: sum.rounds.saturating_add(game.rounds),
            won: sum.won.saturating_add(game.won),
        })
    }

    /// For each score, how many of the games that match `filter` have it.
    pub(super) fn score_counts(&self, filter: &Filter) -> BTreeMap<i64, i64> {
        let mut counts = BTreeMap::new();
        for (_, game) in self.matching(filter) {
            *counts.entry(game.outcome.score).or_default() += 1;
        }
        counts
    }
}
