//! Writing one game from memory to the storage, where another program may have changed it.

use super::access::StorageAccess;
use super::open::OpenGame;
use crate::history::merge::{self, Origin};
use crate::history::storage::{StorageError, Writer};
use crate::history::summary::GameId;

/// What to do with new moves when another program has added other moves to the same game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum OnConflict {
    /// Do not save the new moves.
    GiveUp,
    /// Save the new moves as a separate game.
    KeepBoth,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SaveResult {
    Saved(GameId),
    /// Another program has added moves to the game, so nothing was saved.
    ChangedElsewhere,
}

/// Saves a game in one transaction, and marks it as saved if that worked.
pub(super) fn save(
    storage: &mut StorageAccess,
    open: &mut OpenGame,
    on_conflict: OnConflict,
) -> Result<SaveResult, StorageError> {
    let result = storage.write(|writer| write_game(writer, open, on_conflict))?;
    if let SaveResult::Saved(id) = result {
        open.mark_saved(id);
    }
    Ok(result)
}

/// Writes only the new moves if the stored game is as the last save left it. Otherwise it merges the whole game.
fn write_game(writer: &mut dyn Writer, open: &OpenGame, on_conflict: OnConflict) -> Result<SaveResult, StorageError> {
    if let Some(last_save) = open.last_save
        && let Some(stored) = writer.summary(last_save.id)?
        && stored.has_same_start(open.game.summary())
    {
        if stored.moves == last_save.moves {
            let new_part = open.game.log_after(last_save.moves, last_save.cards);
            merge::extend(writer, last_save.id, &stored, open.game.summary(), &new_part, Origin::Played)?;
            return Ok(SaveResult::Saved(last_save.id));
        }
        // With fewer moves stored, an earlier backup has been copied back, and the game is merged into that.
        if stored.moves > last_save.moves && on_conflict == OnConflict::GiveUp {
            return Ok(SaveResult::ChangedElsewhere);
        }
    }
    let (id, _) = merge::merge(writer, &open.game.to_logged(), Origin::Played)?;
    Ok(SaveResult::Saved(id))
}
