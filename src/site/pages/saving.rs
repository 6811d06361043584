//! What the pages say about where games are saved, and about errors in saving them.

use crate::history::{GameStore, StorageError};
use crate::site::hosting::Hosting;
use crate::wording::count;

/// The warning that the static site saves games only in the browser. Returns `None` in `blackjack web`.
pub fn browser_storage_warning(hosting: &Hosting) -> Option<&'static str> {
    match hosting {
        Hosting::Program => None,
        Hosting::Static { .. } => Some(
            "Your games are kept in this browser alone. \
             Clearing its site data removes them, unless you have exported them.",
        ),
    }
}

/// The notice for the top of every page while games cannot be saved or read. Returns `None` if the storage works.
pub fn storage_error_notice(store: &GameStore, hosting: &Hosting) -> Option<String> {
    let error = store.storage_error()?;
    let unsaved_games = store.unsaved_games() as u64;
    if unsaved_games == 0 && error.is_read_error() {
        return Some(format!("Past games cannot be shown: {error}."));
    }
    if unsaved_games == 0 || matches!(error, StorageError::TurnedOff(_)) {
        return Some(format!("Games are not being saved: {error}."));
    }
    let games = count(unsaved_games, "game");
    Some(match hosting {
        Hosting::Program => format!(
            "Games are not being saved: {error}. Waiting in memory until they can be: {games}, which History can export."
        ),
        Hosting::Static { .. } => format!(
            "Games are not being saved: {error}. \
             Reloading or closing this page loses the unsaved moves of {games}, which History can export."
        ),
    })
}
