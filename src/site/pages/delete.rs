//! The page that asks before games are deleted.

use maud::html;

use super::layout::Page;
use crate::site::links::{DeleteScope, ExportScope, HistoryQuery, Links, Route};

/// Shows the `warning`, and buttons to go back, to make a backup, and to delete.
pub fn page(links: &Links, scope: DeleteScope, warning: &str) -> Page {
    let action = match scope {
        DeleteScope::Game(_) => "Delete this game",
        DeleteScope::Everything => "Delete everything",
    };
    let content = html! {
        section .panel.narrow {
            h1 { (action) "?" }
            p { (warning) }
            .actions {
                a .button.primary href=(links.to(Route::History(HistoryQuery::default()))) { "Cancel" }
                a .button href=(links.to(Route::Export(ExportScope::AllGames))) download { "Export all games" }
                form .inline method="post" action=(links.to(Route::Delete(scope))) { button .button { (action) } }
            }
        }
    };
    Page::new(action, content)
}
