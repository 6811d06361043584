//! The pages of a game's review. The review shows one move at a time, starting with the costliest.

mod navigation;
mod solitaire;
mod table;

use maud::{Markup, html};

use super::game::GameContext;
use super::layout::Page;
use super::widgets;
use crate::history::captions;
use crate::learning::advice::{Grade, Pattern};
use crate::learning::review::{Review, ReviewProgress};
use crate::site::links::{GameAction, GameRoute, LearnRoute, Route};
use crate::wording::capitalized;

/// The page that warns that reviewing an unfinished game counts as help, and asks whether to go on.
pub fn consent_page(context: &GameContext<'_>) -> Page {
    context.review_page(html! {
        section .panel.narrow {
            h2 { "This game is not finished" }
            p { "A review now counts as help. " (captions::cost_of_help(context.game)) }
            .actions {
                (back_to_game_button(context))
                (context.form(GameAction::Review, "bare", html! { button .button { "Review anyway" } }))
            }
        }
    })
}

/// The page with a progress bar that shows until the review is ready.
pub fn waiting_page(context: &GameContext<'_>, progress: ReviewProgress) -> Page {
    let address = context.address(GameRoute::Review(None));
    let panel = widgets::progress_panel("The coach is going through your game", "Moves reviewed", progress, &address);
    context.review_page(panel)
}

/// The page of a finished review, at the move nearest to `move_number`, or with `None` at the costliest move.
pub fn page(context: &GameContext<'_>, review: &Review, move_number: Option<usize>) -> Page {
    let content = match review {
        Review::Solitaire(review) => solitaire::content(context, review, move_number),
        Review::Table(review) => table::content(context, review, move_number),
    };
    context.review_page(match content {
        Some(content) => content,
        None => html! { section .panel.narrow { p { "There is no move to review." } (back_to_game_button(context)) } },
    })
}

fn back_to_game_button(context: &GameContext<'_>) -> Markup {
    html! { a .button.primary href=(context.address(GameRoute::Board)) { "Back to the game" } }
}

/// A paragraph that grades the move played. Unless that move was the best, it also gives the cost and the best move.
fn move_verdict(played: String, best: String, cost: String, grade: Grade) -> Markup {
    html! {
        p {
            span .grade data-grade=(grade) { (capitalized(grade)) } " " (capitalized(played))
            @if grade == Grade::Best {
                " was as good as any move."
            } @else {
                " cost " (cost) ". Best was " strong { (best) } "."
            }
        }
    }
}

/// What the review says about a friend's game at the move with this `number`: who was right, if the two games first
/// differ there, and otherwise a link to that move.
fn comparison_with_friend(context: &GameContext<'_>, number: usize) -> Markup {
    let Some(difference) = context.first_difference() else { return html! {} };
    html! {
        @if difference.number == number {
            p #difference .challenge { (difference.describe()) }
        } @else {
            p .links {
                a #to-difference href=(context.address(GameRoute::Review(Some(difference.number)))) data-swap {
                    "Move " (difference.number) ", where you and your friend parted ways"
                }
            }
        }
    }
}

/// A link to the lesson about a kind of mistake, with a space before it. With no `mistake`, the markup is empty.
fn lesson_link(context: &GameContext<'_>, mistake: Option<Pattern>) -> Markup {
    html! {
        @if let Some(pattern) = mistake {
            @let route = Route::Learn(LearnRoute::Rule(pattern.rule()));
            " " a href=(context.links.to(route)) { "The lesson on " (pattern.rule()) }
        }
    }
}
