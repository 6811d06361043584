//! The page for a request that could not be served.

use maud::html;

use super::layout::Page;
use crate::history::StorageError;
use crate::site::error::RequestError;
use crate::site::links::{Links, Route};
use crate::wording::capitalized;

/// The page that explains `error`, with a link back to the front page.
pub fn page(links: &Links, error: &RequestError) -> Page {
    let title = match error {
        RequestError::BadAddress(_) | RequestError::WrongMethod => "That address does not work",
        RequestError::NotFound(_) | RequestError::ExpiredTicket => "Not found",
        RequestError::TooLarge(_) | RequestError::Refused(_) => "That cannot be done",
        RequestError::Storage(StorageError::TurnedOff(_)) => "No games are kept",
        RequestError::Storage(_) => "Saved games are out of reach",
        RequestError::NoCoachData => "The coach is not here yet",
        RequestError::Internal(_) => "Something went wrong",
    };
    let content = html! {
        section .panel.narrow {
            h1 { (title) }
            p #cause { (capitalized(error)) "." }
            a .button.primary href=(links.to(Route::Home)) { "Back to the games" }
        }
    };
    Page::new(title, content)
}
