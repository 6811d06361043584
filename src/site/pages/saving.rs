//! The notice on every page while something is wrong with storage.

use crate::play::wording::count;
use crate::play::{Keeper, StorageError};

pub fn notice(keeper: &Keeper) -> Option<String> {
    let (trouble, unsaved) = (keeper.trouble()?, keeper.unsaved_games() as u64);
    Some(match (trouble, unsaved) {
        (StorageError::Read { .. }, 0) => format!("Past games cannot be shown: {trouble}."),
        (StorageError::Off(_), _) | (_, 0) => format!("Games are not being saved: {trouble}."),
        _ => format!(
            "Games are not being saved: {trouble}. {} will be saved as soon as that changes, and can be exported from History.",
            count(unsaved, "game")
        ),
    })
}
