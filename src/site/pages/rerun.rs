//! Trying again from a move of a review.

use maud::{Markup, html};

use super::board::{self, Emphasis};
use super::parts::{self, figure, sandbox_form};
use super::placing::{self, Placing};
use super::{Page, rules, solitaire};
use crate::learning::advice::solitaire::Advice;
use crate::learning::practice::Rerun;
use crate::site::links::{GameRoute, Links, Origin, Route, Sandbox};
use crate::wording::GameName;

pub fn page(links: &Links, origin: Origin, rerun: Rerun, hint: bool) -> Page {
    let form = |class: &str, fields| sandbox_form(links, Sandbox::Rerun { origin, rerun, hint: false }, class, fields);
    let (before, last) = rerun.latest();
    let comment = || last.map_or(Rerun::INTRODUCTION.into(), |spot| Advice::of(before).comment(spot));
    let to_game = |part| links.to(Route::Game(origin.game, part));
    let review = to_game(GameRoute::Review(Some(origin.number)));
    let hint_button = form("bare", parts::hint_button("Hint"));
    let content = match rerun.position() {
        Some(position) if hint => {
            let advice = Advice::of(position);
            let placing = Placing { advice: Some(&advice), ..Placing::plain(&position, &form) };
            placing.felt(hint_button, placing::advice_with_forecast(advice.hint(), advice.best()))
        }
        Some(position) => {
            Placing { last, ..Placing::plain(&position, &form) }.felt(hint_button, placing::advice([comment()]))
        }
        None => {
            let again = to_game(GameRoute::TryAgain(origin.number));
            over(
                &rerun,
                comment(),
                html! { a .button.primary href=(review) { "Back to the review" } a .button href=(again) { "Try again" } },
            )
        }
    };
    let bar = html! {
        .heading { h1 { "Try again" } p { "From move " (origin.number) " · not ranked" } }
        a href=(review) { "Review" }
        (rules::button())
    };
    Page::screen("Try again", bar, html! { (content) (rules::sheet(GameName::Solitaire)) })
}

fn over(rerun: &Rerun, comment: String, actions: Markup) -> Markup {
    let board = &rerun.board();
    let draw = |spot| board::still(board, spot, Emphasis { fresh: rerun.latest().1 == Some(spot), pointed: false });
    html! {
        .felt.scored { (board::grid(board, None, None, draw)) }
        section .panel.result {
            .figures data-announce { (figure(board.score(), "your score this time")) }
            p .aside { (comment) }
            .actions { (actions) }
            (solitaire::hands(board))
        }
    }
}
