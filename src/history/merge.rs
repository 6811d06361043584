//! Storing a game when the storage may already have part of it, or another try at its deal.
//!
//! Imports and late saves both use this file, so neither loses a game or stores a game twice.

use jiff::Timestamp;

use super::saved_game::LoggedGame;
use super::storage::{Filter, Log, Order, StorageError, Writer};
use super::summary::{GameId, Summary, in_microseconds};

/// How many stored copies one game is compared with. A game has more than one copy only if it was continued in two
/// places.
const MAX_COPIES: usize = 100;

/// What a merge did with a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Merged {
    Added,
    /// The game was added. The storage had another try at its deal, and the later of the two is now a repeat.
    AddedBesideAnotherTry,
    /// The game was added as a repeat, because it has no dates or marks.
    AddedUndated,
    /// The storage had the game with fewer moves, and now has them all.
    Extended,
    /// The storage already had all of the game's moves.
    Known,
}

/// Adds `game`, or updates a stored copy of it. A copy is a game on the same deal that began at the same moment.
pub(super) fn merge(writer: &mut dyn Writer, game: &LoggedGame) -> Result<(GameId, Merged), StorageError> {
    let LoggedGame { summary, log } = game;
    let copies = Filter { started: Some(summary.started), ..Filter::same_kind_and_deal(summary.kind, &summary.deal) };
    let mut shorter_copy = None;
    for id in writer.find(&copies, Order::FirstStarted, MAX_COPIES)? {
        let Some(stored) = writer.summary(id)? else { continue };
        let stored_log = writer.log(id)?;
        if stored_log.starts_with_moves_of(log) {
            let mut with_help = stored.clone();
            with_help.add_help(summary.help);
            if with_help != stored {
                writer.update(id, &with_help, &Log::default())?;
            }
            return Ok((id, Merged::Known));
        }
        if shorter_copy.is_none() && log.starts_with_moves_of(&stored_log) {
            shorter_copy = Some((id, stored, log.after(&stored_log)));
        }
    }
    match shorter_copy {
        Some((id, stored, new_part)) => {
            extend(writer, id, &stored, summary, &new_part)?;
            Ok((id, Merged::Extended))
        }
        None => add(writer, game),
    }
}

/// Adds a game whose dates and marks are unknown, unless a stored game on its deal already has its moves.
///
/// The game is dated `now`. It is marked as a repeat, because nothing shows that it was a first try.
pub(super) fn merge_undated(
    writer: &mut dyn Writer,
    game: &LoggedGame,
    now: Timestamp,
) -> Result<Merged, StorageError> {
    let same_deal = Filter::same_kind_and_deal(game.summary.kind, &game.summary.deal);
    for id in writer.find(&same_deal, Order::FirstStarted, usize::MAX)? {
        if writer.log(id)?.starts_with_moves_of(&game.log) {
            return Ok(Merged::Known);
        }
    }
    let now = in_microseconds(now);
    let mut summary = Summary { started: now, played: now, ..game.summary.clone() };
    summary.marks.repeat = true;
    writer.add(&summary, &game.log)?;
    Ok(Merged::AddedUndated)
}

/// Brings a stored game up to date: its summary goes from `stored` to `latest`, and `new_part` is added to its log.
pub(super) fn extend(
    writer: &mut dyn Writer,
    id: GameId,
    stored: &Summary,
    latest: &Summary,
    new_part: &Log,
) -> Result<(), StorageError> {
    let mut summary = latest.clone();
    // Which try is the first depends on the other games in this storage, so the stored mark stays.
    summary.marks.repeat = stored.marks.repeat;
    summary.add_help(stored.help);
    writer.update(id, &summary, new_part)
}

/// Adds a new game. If its deal already has a first try, the game that began later is marked as a repeat.
fn add(writer: &mut dyn Writer, game: &LoggedGame) -> Result<(GameId, Merged), StorageError> {
    let mut summary = game.summary.clone();
    let mut merged = Merged::Added;
    let first_try = Filter::first_try(summary.kind.name(), &summary.deal);
    if !summary.marks.repeat
        && let Some(&other_id) = writer.find(&first_try, Order::FirstStarted, 1)?.first()
        && let Some(mut other_try) = writer.summary(other_id)?
    {
        merged = Merged::AddedBesideAnotherTry;
        if other_try.started <= summary.started {
            summary.marks.repeat = true;
        } else {
            other_try.marks.repeat = true;
            writer.update(other_id, &other_try, &Log::default())?;
        }
    }
    let id = writer.add(&summary, &game.log)?;
    Ok((id, merged))
}
