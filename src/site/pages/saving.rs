//! What pages say about where games are kept, and while something is wrong with that.

use crate::history::{GameStore, StorageError};
use crate::site::Hosting;
use crate::wording::count;

/// What a person must know so as not to lose their games, if anything.
pub fn caution(hosting: &Hosting) -> Option<&'static str> {
    (*hosting != Hosting::Program).then_some(
        "Your games are kept in this browser alone. Clearing its site data removes them, unless you have exported them.",
    )
}

/// The notice at the top of every page.
pub fn notice(store: &GameStore, hosting: &Hosting) -> Option<String> {
    let (trouble, unsaved) = (store.storage_error()?, store.unsaved_games() as u64);
    Some(match (trouble, unsaved) {
        (_, 0) if trouble.is_about_reading() => format!("Past games cannot be shown: {trouble}."),
        (StorageError::Off(_), _) | (_, 0) => format!("Games are not being saved: {trouble}."),
        _ if *hosting != Hosting::Program => format!(
            "Games are not being saved: {trouble}. Reloading or closing this page loses the unsaved moves of {}, which History can export.",
            count(unsaved, "game")
        ),
        _ => format!(
            "Games are not being saved: {trouble}. Waiting in memory until they can be: {}, which History can export.",
            count(unsaved, "game")
        ),
    })
}
