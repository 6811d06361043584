//! Listing a person's games, and finding the game that a request means. Unsaved games count too.

use super::deals;
use super::error::Error;
use super::session::{GameKind, Session};
use super::storage::{Filter, Order, StorageError};
use super::store::{GameStore, Snapshot};
use super::summary::{GameId, GameKey, ListEntry, Summary};
use crate::cards::{Deal, DealNumber};
use crate::coach::order::sort_highest_first;
use crate::wording::GameName;

/// How many games [`for_each_entry`] reads in one transaction, so that a slow caller blocks no other program.
const BATCH_SIZE: usize = 500;

/// One page of the games that match `filter`. Unsaved games come first, and then the most recently played.
pub fn entries(
    store: &mut GameStore,
    filter: &Filter,
    skip: usize,
    limit: usize,
) -> Result<Vec<ListEntry>, StorageError> {
    let unsaved = unsaved_entries(store, filter);
    let ids_needed = skip.saturating_add(limit).saturating_add(store.unsaved_games());
    let mut ids = latest_ids(store, filter, ids_needed)?;
    // A game with unsaved moves is listed from memory, so its older stored state is left out.
    ids.retain(|&id| !store.open_games().any(|open| !open.saved && open.key() == GameKey::Id(id)));

    let stored_to_skip = skip.saturating_sub(unsaved.len());
    let mut page: Vec<_> = unsaved.into_iter().skip(skip).take(limit).collect();
    let ids_on_page: Vec<_> = ids.into_iter().skip(stored_to_skip).take(limit - page.len()).collect();
    page.extend(stored_entries(store, &ids_on_page)?);
    Ok(page)
}

/// The IDs of the first `limit` stored games that match `filter`, the most recently played first.
///
/// A game that is dated in the future comes last. Its date is wrong, and it would otherwise stay the latest for years.
pub(crate) fn latest_ids(store: &mut GameStore, filter: &Filter, limit: usize) -> Result<Vec<GameId>, StorageError> {
    let moment = Some(store.clock().latest_true_date());
    store.read(|reader| {
        let mut ids = reader.find(&Filter { played_until: moment, ..filter.clone() }, Order::LastPlayed, limit)?;
        let future = Filter { played_after: moment, ..filter.clone() };
        ids.extend(reader.find(&future, Order::LastPlayed, limit - ids.len())?);
        Ok(ids)
    })
}

/// Calls `visit` for every stored game, the most recently played first, without holding all the games in memory.
pub fn for_each_entry<E: From<StorageError>>(
    store: &mut GameStore,
    mut visit: impl FnMut(&ListEntry) -> Result<(), E>,
) -> Result<(), E> {
    let ids = latest_ids(store, &Filter::default(), usize::MAX)?;
    for batch in ids.chunks(BATCH_SIZE) {
        for entry in stored_entries(store, batch)? {
            visit(&entry)?;
        }
    }
    Ok(())
}

/// The games that match `filter` and wait to be saved, the most recently played first.
pub fn unsaved_entries(store: &GameStore, filter: &Filter) -> Vec<ListEntry> {
    let mut entries: Vec<_> = store
        .open_games()
        .filter(|open| !open.saved && filter.matches(open.game.summary()))
        .map(|open| ListEntry::new(open.key(), open.game.summary().clone(), false, &**store.clock()))
        .collect();
    sort_highest_first(&mut entries, |entry| entry.summary.played.as_microsecond() as f64);
    entries
}

/// The latest games that match `filter`. If the storage cannot be read, only unsaved games are returned, so that play
/// can go on. [`GameStore::storage_error`] then gives the cause.
pub fn latest(store: &mut GameStore, filter: &Filter, limit: usize) -> Vec<ListEntry> {
    match entries(store, filter, 0, limit) {
        Ok(entries) => entries,
        Err(_) => unsaved_entries(store, filter).into_iter().take(limit).collect(),
    }
}

/// The game that `key` names. The key of a new game leads to the unfinished game on its deal if there is one, because
/// another tab may have made the first move. Otherwise the game is begun again if it is no longer in memory.
pub fn game_at(store: &mut GameStore, key: GameKey) -> Result<Snapshot, Error> {
    let GameKey::New(kind, number) = key else { return store.game(key) };
    let deal = Deal::from(number);
    let unfinished = unfinished_on_deal(store, kind, &deal);
    match store.game(unfinished.map_or(key, |game| game.key)) {
        Err(Error::NoSuchGame(_)) => store.begin(Session::new(kind, deal)?, None),
        found => found,
    }
}

/// The unfinished game on this deal if there is one, and otherwise a new game.
pub fn start_or_resume(store: &mut GameStore, kind: GameKind, number: DealNumber) -> Result<Snapshot, Error> {
    match unfinished_on_deal(store, kind, &number.into()) {
        Some(game) => store.game(game.key),
        None => store.begin(Session::new(kind, number.into())?, None),
    }
}

/// The list entry of the game with this key. This needs no replay, so it works for a damaged game too.
pub fn entry(store: &mut GameStore, key: GameKey) -> Result<ListEntry, Error> {
    let unsaved = unsaved_entries(store, &Filter::default()).into_iter().find(|entry| entry.key == key);
    let entry = match (unsaved, key) {
        (None, GameKey::Id(id)) => stored_entries(store, &[id])?.pop(),
        (unsaved, _) => unsaved,
    };
    entry.ok_or(Error::NoSuchGame(key))
}

/// The game with this ID, or the game played last if no ID is given.
pub fn game_or_latest(store: &mut GameStore, id: Option<GameId>) -> Result<Snapshot, Error> {
    let key = key_or_latest(store, id, &Filter::default())?.ok_or(Error::NoGames)?;
    store.game(key)
}

/// The unfinished game with this ID, or the unfinished game played last if no ID is given.
pub fn game_to_resume(store: &mut GameStore, id: Option<GameId>) -> Result<Snapshot, Error> {
    let key = key_or_latest(store, id, &Filter::unfinished())?.ok_or(Error::NothingToResume)?;
    let game = store.game(key)?;
    if game.summary.outcome.finished { Err(Error::Over(key)) } else { Ok(game) }
}

/// An unfinished game on this deal, if there is one. The first try is preferred, because it can still be ranked.
pub fn unfinished_on_deal(store: &mut GameStore, kind: GameKind, deal: &Deal) -> Option<ListEntry> {
    let any_try = Filter { finished: Some(false), is_own_try: Some(true), ..Filter::same_kind_and_deal(kind, deal) };
    let first_try = Filter { repeat: Some(false), ..any_try.clone() };
    latest(store, &first_try, 1).pop().or_else(|| latest(store, &any_try, 1).pop())
}

/// The person's first game on this deal. Every later game on the deal is a repeat.
pub fn first_try(store: &mut GameStore, game: GameName, deal: &Deal) -> Option<ListEntry> {
    let filter = Filter::first_try(game, deal);
    let ids = store.read(|reader| reader.find(&filter, Order::FirstStarted, 1)).unwrap_or_default();
    let stored = stored_entries(store, &ids).unwrap_or_default();
    // A game can be both stored and in memory. The copy in memory is newer, so it comes first and wins the tie.
    unsaved_entries(store, &filter).into_iter().chain(stored).min_by_key(|entry| entry.summary.started)
}

/// The person's earliest finished game on this deal that has at least `rounds` table rounds.
///
/// Returns `None` while their first try is unfinished, because they must not see a friend's moves before it ends.
pub fn finished_on_deal(store: &mut GameStore, kind: GameKind, deal: &Deal, rounds: u32) -> Option<ListEntry> {
    if unfinished_on_deal(store, kind, deal).is_some_and(|game| !game.summary.marks.repeat) {
        return None;
    }
    let finished = Filter { finished: Some(true), is_own_try: Some(true), ..Filter::same_kind_and_deal(kind, deal) };
    let games = latest(store, &finished, usize::MAX).into_iter();
    games.filter(|game| game.summary.outcome.rounds >= rounds.into()).min_by_key(|game| game.summary.started)
}

/// How many games the person has finished, or `limit` if there are more.
pub fn finished_games_up_to(store: &mut GameStore, limit: usize) -> usize {
    latest(store, &Filter { finished: Some(true), ..Filter::default() }, limit).len()
}

/// Whether the person has never finished a game of solitaire.
pub fn is_new_to_solitaire(store: &mut GameStore) -> bool {
    latest(store, &Filter::finished(GameName::Solitaire), 1).is_empty()
}

/// Whether a table game on `deal` would show the cards of a daily solitaire before the person has finished that game.
pub fn table_spoils_daily(store: &mut GameStore, deal: &Deal) -> bool {
    deals::is_open_daily(deal, &**store.clock())
        && first_try(store, GameName::Solitaire, deal).is_none_or(|first| !first.summary.outcome.finished)
}

/// Whether a table game has no bet yet, and its first bet would show the cards of a daily solitaire.
pub fn first_bet_spoils_daily(store: &mut GameStore, game: &Summary) -> bool {
    game.moves == 0 && table_spoils_daily(store, &game.deal)
}

/// The key for `id`, or with no `id` the key of the latest game that matches `filter`. An empty game or an imported
/// record is taken only if the person has played no such game.
fn key_or_latest(store: &mut GameStore, id: Option<GameId>, filter: &Filter) -> Result<Option<GameKey>, StorageError> {
    if let Some(id) = id {
        return Ok(Some(GameKey::Id(id)));
    }
    let mut latest = entries(store, &Filter { is_own_try: Some(true), ..filter.clone() }, 0, 1)?;
    if latest.is_empty() {
        latest = entries(store, filter, 0, 1)?;
    }
    Ok(latest.first().map(|entry| entry.key))
}

/// The list entry of each stored game in `ids`. An ID that has no game is skipped.
pub(super) fn stored_entries(store: &mut GameStore, ids: &[GameId]) -> Result<Vec<ListEntry>, StorageError> {
    let clock = store.clock().clone();
    store.read(|reader| {
        let mut entries = Vec::new();
        for &id in ids {
            if let Some(summary) = reader.summary(id)? {
                entries.push(ListEntry::new(GameKey::Id(id), summary, true, &*clock));
            }
        }
        Ok(entries)
    })
}
