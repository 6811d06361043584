//! Storing a game when the storage may already have a copy of it, or another try at its deal.
//!
//! Imports and saves both use this file, so neither loses a game or stores a game twice.

use super::saved_game::{LoggedGame, SavedGame};
use super::storage::{Filter, Log, Order, Reader, StorageError, Writer};
use super::summary::{GameId, Summary};

/// How many stored copies one game is compared with. A game has more than one copy only if it was continued in two
/// places.
const MAX_COPIES: usize = 100;

/// Where a game comes from. This decides how the game is marked as a repeat.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    /// The game was played here, so the storage knows best which try came first.
    Played,
    /// The game is from a file. Its mark is taken over, and the module `duplicates` resolves any conflict.
    Imported,
}

/// What a merge did with a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Merged {
    Added,
    /// The storage had the game with fewer moves, and now has them all.
    Extended,
    /// The storage already had all of the game's moves.
    Known,
    /// The storage had a damaged copy of the game, which has been replaced.
    Repaired,
}

/// Adds `game`, or updates a stored copy of it. A copy is a game on the same deal that began at the same moment.
pub(super) fn merge(
    writer: &mut dyn Writer,
    game: &LoggedGame,
    origin: Origin,
) -> Result<(GameId, Merged), StorageError> {
    let LoggedGame { summary, log } = game;
    let copies = Filter { started: Some(summary.started), ..Filter::same_kind_and_deal(summary.kind, &summary.deal) };
    let mut shorter_copy = None;
    let mut has_removed_damage = false;
    for id in writer.find(&copies, Order::FirstStarted, MAX_COPIES)? {
        let Some(stored) = writer.summary(id)? else { continue };
        let stored_log = writer.log(id)?;
        // The game has just passed a replay, so an equal copy needs none.
        let is_equal = stored_log == *log && stored.outcome == summary.outcome && stored.moves == summary.moves;
        if origin == Origin::Imported && !is_equal && is_damaged(&stored, &stored_log) {
            writer.delete(id)?;
            has_removed_damage = true;
            continue;
        }
        if stored_log.starts_with_moves_of(log) {
            let combined = combine_marks(&stored, summary, origin);
            if combined != stored {
                writer.update(id, &combined, &Log::default())?;
            }
            return Ok((id, Merged::Known));
        }
        if shorter_copy.is_none() && log.starts_with_moves_of(&stored_log) {
            shorter_copy = Some((id, stored, log.after(&stored_log)));
        }
    }
    match shorter_copy {
        Some((id, stored, new_part)) => {
            extend(writer, id, &stored, summary, &new_part, origin)?;
            Ok((id, Merged::Extended))
        }
        None if origin == Origin::Played => Ok((add_played_game(writer, game)?, Merged::Added)),
        None => Ok((writer.add(summary, log)?, if has_removed_damage { Merged::Repaired } else { Merged::Added })),
    }
}

/// Whether a stored game fails its replay, or has a summary that disagrees with its moves.
fn is_damaged(summary: &Summary, log: &Log) -> bool {
    !SavedGame::replay(summary.clone(), log).is_ok_and(|game| game.summary() == summary)
}

/// Whether a stored game of the same kind and deal has all the moves of `game`, whenever it was played.
pub(super) fn has_moves_of(reader: &dyn Reader, game: &LoggedGame) -> Result<bool, StorageError> {
    let same_deal = Filter::same_kind_and_deal(game.summary.kind, &game.summary.deal);
    for id in reader.find(&same_deal, Order::FirstStarted, usize::MAX)? {
        if reader.log(id)?.starts_with_moves_of(&game.log) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The summary of a `stored` game, combined with the help and the marks of an `other` copy that has no further moves.
fn combine_marks(stored: &Summary, other: &Summary, origin: Origin) -> Summary {
    let mut combined = stored.clone();
    combined.add_help(other.help);
    // Two devices must get the same result here, whichever of them imports from the other.
    if origin == Origin::Imported && other.moves == stored.moves {
        combined.played = stored.played.min(other.played);
        combined.marks.repeat &= other.marks.repeat;
        combined.marks.daily |= other.marks.daily;
        combined.marks.agree_on_challenge(&other.marks);
    } else {
        combined.marks.add_challenge_of(&other.marks);
    }
    combined
}

/// Brings a stored game up to date: its summary goes from `stored` to `latest`, and `new_part` is added to its log.
pub(super) fn extend(
    writer: &mut dyn Writer,
    id: GameId,
    stored: &Summary,
    latest: &Summary,
    new_part: &Log,
    origin: Origin,
) -> Result<(), StorageError> {
    let mut summary = latest.clone();
    if origin == Origin::Played && !stored.is_empty() {
        summary.marks.repeat = stored.marks.repeat;
    }
    summary.add_help(stored.help);
    summary.marks.add_challenge_of(&stored.marks);
    writer.update(id, &summary, new_part)
}

/// Adds a game that was played here. If the storage has a first try at its deal, the game is a repeat.
fn add_played_game(writer: &mut dyn Writer, game: &LoggedGame) -> Result<GameId, StorageError> {
    let mut summary = game.summary.clone();
    let first_try = Filter::first_try(summary.kind.name(), &summary.deal);
    summary.marks.repeat |= !writer.find(&first_try, Order::FirstStarted, 1)?.is_empty();
    writer.add(&summary, &game.log)
}
