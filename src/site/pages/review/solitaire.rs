//! The review of a solitaire game.

use maud::{Markup, html};

use super::navigation::{MoveLabel, MoveNavigation};
use super::{comparison_with_friend, lesson_link, move_verdict};
use crate::learning::advice::solitaire::{cost_in_points, move_name};
use crate::learning::review::solitaire::{ReviewedMove, SolitaireReview};
use crate::site::links::{GameRoute, Route};
use crate::site::pages::board;
use crate::site::pages::cards;
use crate::site::pages::chart::{self, ScoreChange};
use crate::site::pages::game::GameContext;
use crate::site::pages::widgets::statistic;
use crate::solitaire::Board;
use crate::wording::signed_decimal;

/// The content of a solitaire review's page at `move_number`. Returns `None` if the game has no moves.
pub fn content(context: &GameContext<'_>, review: &SolitaireReview, move_number: Option<usize>) -> Option<Markup> {
    let navigation = MoveNavigation::new(context, review.moves.len(), review.costliest_indexes(), move_number)?;
    let shown_move = &review.moves[navigation.shown];
    let describe_costly_move = |index: usize| {
        let costly = &review.moves[index];
        let name = html! { "Move " (costly.number) ", " (cards::small_cards(&[costly.card])) };
        (MoveLabel { name, grade: costly.grade }, format!("cost {:.2}", costly.cost))
    };
    Some(html! {
        .review {
            (navigation.costliest_move_buttons(describe_costly_move))
            .felt.shown data-reveal { (navigation.previous_and_next_buttons()) (board_after_move(shown_move)) }
            (comment_panel(context, shown_move))
            (overview_panel(review, &navigation))
        }
    })
}

/// The coach's verdict on one solitaire move and its reason, with links to try again and to the lesson.
fn comment_panel(context: &GameContext<'_>, reviewed: &ReviewedMove) -> Markup {
    let cost = cost_in_points(reviewed.cost);
    let try_again = Route::Game(context.game.key, GameRoute::TryAgain(reviewed.number));
    let has_forecast = !shown_board(reviewed).is_full();
    html! {
        .panel.comment data-announce {
            (comparison_with_friend(context, reviewed.number))
            span .visually-hidden { "Move " (reviewed.number) ", " (cards::full_name(reviewed.card)) ". " }
            (move_verdict(move_name(reviewed.played), move_name(reviewed.best), cost, reviewed.grade))
            " " p { (reviewed.reason) @if has_forecast { " " span .aside { (board::forecast_legend(reviewed.played)) } } }
            p .links {
                a #again href=(context.links.to(try_again)) { "Try again from here" }
                (lesson_link(context, reviewed.pattern))
            }
        }
    }
}

/// The panel about the whole solitaire game: how luck and mistakes led from par to the score, and the list of moves.
fn overview_panel(review: &SolitaireReview, navigation: &MoveNavigation<'_>) -> Markup {
    let account = review.score_breakdown(1);
    let mut changes = Vec::new();
    let mut chart_links = Vec::new();
    for (index, reviewed) in review.moves.iter().enumerate() {
        changes.push(ScoreChange { luck: reviewed.luck, cost: reviewed.cost });
        chart_links.push(navigation.chart_link(index..index + 1, index..index + 1, index));
    }
    let label_of = |index: usize| {
        let reviewed = &review.moves[index];
        MoveLabel { name: cards::small_cards(&[reviewed.card]), grade: reviewed.grade }
    };
    html! {
        section .panel.overview {
            .figures.small {
                (statistic(format!("{:.1}", account.par), "par"))
                (statistic(signed_decimal(account.luck, 1), "luck"))
                (statistic(signed_decimal(-account.mistakes, 1), "mistakes"))
                @if review.finished {
                    (statistic(format!("= {}", account.score), "score"))
                } @else {
                    (statistic(format!("= {:.1}", account.score), "expected"))
                }
            }
            (chart::waterfall(review.par, &changes, &chart_links))
            p .aside {
                "Par is what the expert averages. Your accuracy was " strong { (format!("{:.0}%", review.accuracy)) }
                ", where 100% is the best move every time."
                @if let Some(score) = review.expert_score { " The expert scores " strong { (score) } " on this deal." }
            }
            (navigation.move_list(label_of))
        }
    }
}

/// The board just after a reviewed move, with the played spot and the best spot marked, and each hand's forecast.
fn board_after_move(reviewed: &ReviewedMove) -> Markup {
    let board = shown_board(reviewed);
    let forecast = reviewed.advice.hand_forecasts(reviewed.played);
    board::marked_board(&board, Some(forecast), (reviewed.played, "played"), (reviewed.best_to_show(), "best"))
}

/// The board with the reviewed move played on it.
fn shown_board(reviewed: &ReviewedMove) -> Board {
    let position = reviewed.advice.position();
    position.after(reviewed.played).unwrap_or(*position.board())
}
