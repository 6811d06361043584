//! A game's review, a move at a time, starting with the costliest.

mod moves;
mod solitaire;
mod table;

use maud::{Markup, html};

use super::{GamePage, Page, parts};
use crate::history::captions;
use crate::learning::review::{Progress, Review};
use crate::site::links::{Action, GameRoute};

pub fn confirm(page: &GamePage<'_>) -> Page {
    page.reviewing(html! {
        section .panel.narrow {
            h2 { "This game is not finished" }
            p { "A review now counts as help. " (captions::cost_of_help(&page.game.summary)) }
            .actions {
                (carry_on(page))
                (page.form(Action::Review, "bare", html! { button .button { "Review anyway" } }))
            }
        }
    })
}

pub fn waiting(page: &GamePage<'_>, progress: Progress) -> Page {
    let address = page.link(GameRoute::Review(None));
    page.reviewing(parts::waiting("The coach is going through your game", "Moves reviewed", progress, &address))
}

/// The review at move `number`, from 1, or the nearest that there is.
pub fn page(page: &GamePage<'_>, review: &Review, number: Option<usize>) -> Page {
    let content = match review {
        Review::Solitaire(review) => solitaire::content(page, review, number),
        Review::Table(review) => table::content(page, review, number),
    };
    page.reviewing(
        content.unwrap_or_else(
            || html! { section .panel.narrow { p { "There is no move to review." } (carry_on(page)) } },
        ),
    )
}

fn carry_on(page: &GamePage<'_>) -> Markup {
    html! { a .button.primary href=(page.link(GameRoute::Board)) { "Back to the game" } }
}
