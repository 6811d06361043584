//! Questions about past games, and which game a request means. Games that wait to be saved count too.

use super::{Keeper, Snapshot};
use crate::cards::Deal;
use crate::game_name::GameName;
use crate::order::sort_highest_first;
use crate::play::error::Error;
use crate::play::scores::{self, Scores};
use crate::play::session::Kind;
use crate::play::storage::{Filter, Order, StorageError};
use crate::play::summary::{Entry, GameId, GameKey, Summary};

/// How many games are read at a time, so that a slow reader of a long list holds nobody up.
const BATCH: usize = 500;

impl Keeper {
    /// Part of the list of games, the most recently played first.
    pub fn entries(&mut self, filter: &Filter, skip: usize, limit: usize) -> Result<Vec<Entry>, StorageError> {
        let unsaved = self.unsaved_entries(filter);
        let wanted = skip.saturating_add(limit).saturating_add(self.unsaved_games());
        let mut ids = self.read(|reader| reader.find(filter, Order::LastPlayed, wanted))?;
        ids.retain(|&id| !self.open.iter().any(|open| !open.saved && open.key() == GameKey::Id(id)));
        let skip_stored = skip.saturating_sub(unsaved.len()).min(ids.len());
        let mut entries: Vec<_> = unsaved.into_iter().skip(skip).take(limit).collect();
        let room = (limit - entries.len()).min(ids.len() - skip_stored);
        entries.extend(self.stored_entries(&ids[skip_stored..][..room])?);
        Ok(entries)
    }

    /// Hands over every stored game, the most recently played first, without holding them all.
    pub fn for_each_entry<E: From<StorageError>>(
        &mut self,
        mut visit: impl FnMut(&Entry) -> Result<(), E>,
    ) -> Result<(), E> {
        let ids = self.read(|reader| reader.find(&Filter::default(), Order::LastPlayed, usize::MAX))?;
        ids.chunks(BATCH).try_for_each(|ids| self.stored_entries(ids)?.iter().try_for_each(&mut visit))
    }

    /// The games that wait to be saved, the most recently played first.
    pub fn unsaved_entries(&self, filter: &Filter) -> Vec<Entry> {
        let unsaved = self.open.iter().filter(|open| !open.saved && filter.admits(open.game.summary()));
        let mut entries: Vec<_> =
            unsaved.map(|open| Entry::new(open.key(), open.game.summary().clone(), false, &*self.clock)).collect();
        sort_highest_first(&mut entries, |entry| entry.summary.played.as_microsecond() as f64);
        entries
    }

    /// The latest games. If storage cannot be read they are those in memory, so that play goes on;
    /// [`Self::trouble`] then says why.
    pub fn latest(&mut self, filter: &Filter, limit: usize) -> Vec<Entry> {
        self.entries(filter, 0, limit)
            .unwrap_or_else(|_| self.unsaved_entries(filter).into_iter().take(limit).collect())
    }

    pub fn scores(&mut self) -> Result<Scores, StorageError> {
        let clock = self.clock.clone();
        self.read(|reader| Scores::of(reader, &*clock))
    }

    pub fn streak(&mut self) -> Result<u32, StorageError> {
        let today = self.clock.today();
        self.read(|reader| scores::streak(reader, today))
    }

    /// The game with this ID, or else the one played last.
    pub fn game_or_latest(&mut self, id: Option<GameId>) -> Result<Snapshot, Error> {
        let key = self.id_or_latest(id, &Filter::default())?.ok_or(Error::NoGames)?;
        self.game(key)
    }

    /// The unfinished game with this ID, or else the one played last.
    pub fn resume(&mut self, id: Option<GameId>) -> Result<Snapshot, Error> {
        let key = self.id_or_latest(id, &Filter::unfinished())?.ok_or(Error::NothingToResume)?;
        Some(self.game(key)?).filter(|game| !game.summary.outcome.finished).ok_or(Error::Over(key))
    }

    /// The game that a person who asks for this deal means, if one is under way: the first try,
    /// which can still be ranked, or else the latest.
    pub fn under_way(&mut self, kind: Kind, deal: &Deal) -> Option<Entry> {
        let any = Filter { finished: Some(false), ..Filter::like(kind, deal) };
        let first = Filter { repeat: Some(false), ..any.clone() };
        self.latest(&first, 1).pop().or_else(|| self.latest(&any, 1).pop())
    }

    /// The game on this deal that makes any other a repeat.
    pub fn first_try(&mut self, game: GameName, deal: &Deal) -> Option<Entry> {
        let tries = Filter::first_try(game, deal);
        let ids = self.read(|reader| reader.find(&tries, Order::FirstStarted, 1)).unwrap_or_default();
        let stored = self.stored_entries(&ids).unwrap_or_default();
        // Of two stages of one game, the one in memory comes first, and wins the tie.
        self.unsaved_entries(&tries).into_iter().chain(stored).min_by_key(|entry| entry.summary.started)
    }

    /// Whether the person has yet to finish a game of solitaire.
    pub fn is_new_to_solitaire(&mut self) -> bool {
        let finished = Filter { game: Some(GameName::Solitaire), finished: Some(true), ..Filter::default() };
        self.latest(&finished, 1).is_empty()
    }

    /// Whether a table game on `deal` would show the cards of today's solitaire before it is played.
    pub fn table_spoils_daily(&mut self, deal: &Deal) -> bool {
        *deal == self.daily_deal().into()
            && self.first_try(GameName::Solitaire, deal).is_none_or(|first| !first.summary.outcome.finished)
    }

    /// The same for a table game that has been begun. After its first bet, a warning is too late.
    pub fn first_bet_spoils_daily(&mut self, game: &Summary) -> bool {
        game.moves == 0 && self.table_spoils_daily(&game.deal)
    }

    fn id_or_latest(&mut self, id: Option<GameId>, filter: &Filter) -> Result<Option<GameKey>, StorageError> {
        match id {
            Some(id) => Ok(Some(GameKey::Id(id))),
            None => Ok(self.entries(filter, 0, 1)?.pop().map(|entry| entry.key)),
        }
    }

    fn stored_entries(&mut self, ids: &[GameId]) -> Result<Vec<Entry>, StorageError> {
        let summaries: Vec<_> = self.read(|reader| ids.iter().map(|&id| reader.summary(id)).collect())?;
        let entry = |(&id, summary): (_, Option<_>)| Some(Entry::new(GameKey::Id(id), summary?, true, &*self.clock));
        Ok(ids.iter().zip(summaries).filter_map(entry).collect())
    }
}
