//! The page for trying a game of solitaire again, from a move of its review.

use maud::{Markup, html};

use super::layout::Page;
use super::position::{self, PositionView};
use super::widgets::{self, practice_form, statistic};
use super::{board, rules};
use crate::learning::advice::solitaire::Advice;
use crate::learning::practice::Rerun;
use crate::site::links::{GameRoute, Links, PracticeState, RerunOrigin, Route};
use crate::wording::GameName;

/// The page of a rerun: the board with a hint or the coach's comment, or the result once the grid is full.
pub fn page(links: &Links, origin: RerunOrigin, rerun: Rerun, show_hint: bool) -> Page {
    let state = PracticeState::Rerun { origin, rerun, show_hint: false };
    let form = |class: &str, fields| practice_form(links, state, class, fields);
    let hint_button = form("bare", widgets::hint_button("Hint"));
    let review_address = links.to(Route::Game(origin.game, GameRoute::Review(Some(origin.move_number))));
    let content = match rerun.position() {
        Some(position) if show_hint => {
            let advice = Advice::of(position);
            let view = PositionView { advice: Some(&advice), ..PositionView::new(&position, &form) };
            view.render(hint_button, position::coach_message_with_legend(advice.hint(), advice.best()))
        }
        Some(position) => {
            let (_, last_spot) = rerun.last_position_and_move();
            let view = PositionView { last_spot, ..PositionView::new(&position, &form) };
            view.render(hint_button, position::coach_message([comment_on_last_move(&rerun)]))
        }
        None => {
            let restart_address = links.to(Route::Game(origin.game, GameRoute::TryAgain(origin.move_number)));
            finished_rerun(&rerun, &review_address, &restart_address)
        }
    };
    let top_bar = html! {
        .heading { h1 { "Try again" } p { "From move " (origin.move_number) " · not ranked" } }
        a href=(review_address) { "Review" }
        (rules::open_dialog_button())
    };
    Page::full_screen("Try again", top_bar, html! { (content) (rules::dialog(GameName::Solitaire, None)) })
}

/// The coach's comment on the rerun's last move, or an introduction if no move has been made.
fn comment_on_last_move(rerun: &Rerun) -> String {
    match rerun.last_position_and_move() {
        (position, Some(spot)) => Advice::of(position).comment(spot),
        (_, None) => Rerun::INTRODUCTION.into(),
    }
}

/// The full board of a finished rerun, with its score and links to the review and to another try.
fn finished_rerun(rerun: &Rerun, review_address: &str, restart_address: &str) -> Markup {
    let board = rerun.board();
    let (_, last_spot) = rerun.last_position_and_move();
    html! {
        (board::finished_grid(&board, last_spot))
        section .panel.result {
            .figures data-announce { (statistic(board.score(), "your score this time")) }
            p .aside { (comment_on_last_move(rerun)) }
            .actions {
                a .button.primary href=(review_address) { "Back to the review" }
                a .button href=(restart_address) { "Try again" }
            }
            (board::hands_table(&board))
        }
    }
}
