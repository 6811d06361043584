//! What the pages say about where games are saved, and about errors in saving them.

use maud::{Markup, html};

use crate::history::{GameStore, StorageError};
use crate::site::hosting::Hosting;
use crate::site::links::{ExportScope, HistoryQuery, Links, Route};
use crate::wording::count;

/// From this many finished games on, the static site invites the person to install it or to make a backup.
pub const GAMES_WORTH_KEEPING: usize = 2;

/// The warning that the static site saves games only in the browser. Returns `None` in `blackjack web`.
pub fn browser_storage_warning(hosting: &Hosting) -> Option<&'static str> {
    match hosting {
        Hosting::Program => None,
        Hosting::Static { .. } => Some(
            "Your games are kept in this browser alone. \
             Clearing its site data removes them, and Safari does that itself after a week without a visit.",
        ),
    }
}

/// The static site's invitation to install it or to make a backup, once there are enough `finished_games` to lose.
///
/// The style sheet shows it only while the script finds that the games are at risk, and the person has not answered.
pub fn backup_invitation(links: &Links, finished_games: usize) -> Markup {
    html! {
        @if links.hosting != Hosting::Program && finished_games >= GAMES_WORTH_KEEPING {
            section #keep-games .warning aria-label="Keep your games" {
                p {
                    strong { "Keep your games. " }
                    "A browser may delete them, as Safari does after a week without a visit. An installed app keeps them."
                }
                details {
                    summary { "How to install" }
                    p {
                        "On an iPhone, the app starts with no games, so back up first. Then choose Share and Add to \
                         Home Screen in Safari, open the app, and import the backup there. In other browsers, choose \
                         Install in the menu."
                    }
                }
                .actions {
                    a .button href=(links.to(Route::Export(ExportScope::AllGames))) download { "Back up now" }
                    button .button data-turns-off="backup-invitation" { "No thanks" }
                }
            }
        }
    }
}

/// The ways into an app that is installed on an iPhone, where alone the style sheet shows them. Such an app has
/// storage of its own, and links open in Safari and not in the app.
pub fn installed_app_panel(links: &Links, finished_games: usize) -> Markup {
    html! {
        @if links.hosting != Hosting::Program {
            section #from-safari .panel {
                @if finished_games < GAMES_WORTH_KEEPING {
                    p {
                        "Games that you played in Safari are still there. To bring them here, export them from History \
                         in Safari, and " a href=(links.to(Route::History(HistoryQuery::default()))) { "import the file" } "."
                    }
                }
                form #pasted-link .inline {
                    label { "A friend’s link " input name="link" placeholder="Paste it here" autocomplete="off" required; }
                    button .button { "Open" }
                }
            }
        }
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
