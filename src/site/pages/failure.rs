//! The page for a request that could not be served.

use maud::html;

use super::Page;
use crate::history::StorageError;
use crate::site::failure::Failure;
use crate::site::links::{Links, Route};
use crate::wording::capitalized;

pub fn page(links: &Links, failure: &Failure) -> Page {
    let title = match failure {
        Failure::BadAddress(_) | Failure::WrongMethod => "That address does not work",
        Failure::NotFound(_) | Failure::OldTicket => "Not found",
        Failure::TooLarge(_) | Failure::Refused(_) => "That cannot be done",
        Failure::Storage(StorageError::Off(_)) => "No games are kept",
        Failure::Storage(_) => "Saved games are out of reach",
        Failure::NoCoachData => "The coach is not here yet",
        Failure::Internal(_) => "Something went wrong",
    };
    let content = html! {
        section .panel.narrow {
            h1 { (title) }
            p #cause { (capitalized(failure)) "." }
            a .button.primary href=(links.to(Route::Home)) { "Back to the games" }
        }
    };
    Page::new(title, content)
}
