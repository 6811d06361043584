//! Tidying the games on one deal after an import: a game is listed once, and a deal has one first try.
//!
//! The result depends only on the games, and not on their IDs or on the order of imports. That is why two devices agree
//! after each has imported the other's archive.

use std::cmp::Reverse;

use super::storage::{Filter, Log, Order, StorageError, Writer};
use super::summary::{GameId, Summary};
use crate::cards::Deal;
use crate::wording::GameName;

/// The start of 2020 in seconds since 1970. This program is younger, so an earlier date comes from a wrong clock.
const EARLIEST_TRUE_DATE: i64 = 1_577_836_800;

/// A stored game with its moves.
struct StoredGame {
    id: GameId,
    summary: Summary,
    log: Log,
}

/// What [`tidy_deal`] changed.
#[derive(Default)]
pub(super) struct Tidied {
    pub(super) deleted: Vec<GameId>,
    /// How many games have been marked as repeats.
    pub(super) new_repeats: u64,
}

/// Deletes the games on this deal that add nothing, and marks all but one of its first tries as repeats.
pub(super) fn tidy_deal(writer: &mut dyn Writer, game: GameName, deal: &Deal) -> Result<Tidied, StorageError> {
    let mut tidied = Tidied::default();
    let ids = writer.find(&Filter::on_deal(game, deal), Order::FirstStarted, usize::MAX)?;
    if ids.len() < 2 {
        return Ok(tidied);
    }
    let mut games = Vec::new();
    for id in ids {
        if let Some(summary) = writer.summary(id)? {
            games.push(StoredGame { id, summary, log: writer.log(id)? });
        }
    }

    for record in games.iter().filter(|game| game.summary.is_from_record()) {
        if games.iter().any(|other| replaces_record(other, record)) {
            tidied.deleted.push(record.id);
        }
    }
    let first_tries = games.iter().filter(|game| !game.summary.marks.repeat);
    let true_first_try = first_tries.clone().min_by_key(|game| first_try_sort_key(game)).map(|game| game.id);
    for other in first_tries.filter(|game| Some(game.id) != true_first_try) {
        if other.summary.is_empty() {
            tidied.deleted.push(other.id);
        } else {
            let mut summary = other.summary.clone();
            summary.marks.repeat = true;
            writer.update(other.id, &summary, &Log::default())?;
            tidied.new_repeats += 1;
        }
    }
    for &id in &tidied.deleted {
        writer.delete(id)?;
    }
    Ok(tidied)
}

/// Whether `other` has all the moves of an imported `record`, and is the better of the two to keep.
fn replaces_record(other: &StoredGame, record: &StoredGame) -> bool {
    let keep_priority = |game: &Summary| (game.is_own_try(), game.moves, Reverse(game.started));
    other.summary.kind == record.summary.kind
        && keep_priority(&other.summary) > keep_priority(&record.summary)
        && other.log.starts_with_moves_of(&record.log)
}

/// A key by which the true first try sorts first. It is the earliest game, but a game with a result comes before an
/// abandoned one, and a game with a possible date comes before one from a wrong clock.
fn first_try_sort_key(game: &StoredGame) -> impl Ord {
    let summary = &game.summary;
    let has_result = match summary.kind.name() {
        GameName::Solitaire => summary.outcome.finished,
        GameName::Table => summary.outcome.rounds > 0,
    };
    let has_wrong_date = summary.started.as_second() < EARLIEST_TRUE_DATE;
    (summary.is_empty(), !has_result, has_wrong_date, summary.started, summary.played, &game.log.moves)
}
