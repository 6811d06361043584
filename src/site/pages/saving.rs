//! The notice on every page while something is wrong with storage.

use crate::play::wording::count;
use crate::play::{Keeper, StorageError};

pub fn notice(keeper: &Keeper) -> Option<String> {
    let (trouble, unsaved) = (keeper.trouble()?, keeper.unsaved_games() as u64);
    Some(match (trouble, unsaved) {
        (_, 0) if trouble.is_about_reading() => format!("Past games cannot be shown: {trouble}."),
        (StorageError::Off(_), _) | (_, 0) => format!("Games are not being saved: {trouble}."),
        _ => format!(
            "Games are not being saved: {trouble}. Waiting in memory until they can be: {}, which History can export.",
            count(unsaved, "game")
        ),
    })
}
