//! The page of a solitaire game.

use maud::{Markup, html};

use super::game::GameContext;
use super::layout::Page;
use super::position::{PositionView, coach_message, coach_message_with_legend};
use super::widgets::statistic;
use super::{board, cards};
use crate::history::{Decision, Engine, Session};
use crate::learning::advice::solitaire::Advice;
use crate::learning::advice::tips::Tip;
use crate::site::links::GameAction;
use crate::solitaire::{Board, Game, Position, Spot};
use crate::wording::{self, capitalized};

/// What the page says beside the board. There is room for only one remark.
pub enum Remark {
    /// The best move, which the person asked for.
    Hint(Box<Advice>),
    /// The coach's comment on the last move of a coached game.
    Comment(String),
    /// A tip for a person who has never finished a game.
    Tip(Tip),
}

/// The page of a solitaire game: the position to play, or the result once the game is finished.
pub fn page(context: &GameContext<'_>, game: &Game, remark: Option<&Remark>) -> Page {
    let last_spot = match (context.game.last_decision, remark) {
        // A hint's page comes after the page that showed the last move, so that move is not shown as new again.
        (_, Some(Remark::Hint(_))) => None,
        (Some(Decision::Solitaire(_, spot)), _) => Some(spot),
        _ => None,
    };
    context.main_page(match game.position() {
        Some(position) => unfinished_game(context, &position, last_spot, remark),
        None => finished_game(context, game.board(), last_spot, remark),
    })
}

/// The playing area of a solitaire game that has a card to place, with the Hint button and the remark.
fn unfinished_game(
    context: &GameContext<'_>,
    position: &Position,
    last_spot: Option<Spot>,
    remark: Option<&Remark>,
) -> Markup {
    let form = |class: &str, fields| context.form(GameAction::Move, class, fields);
    let mut view = PositionView { last_spot, ..PositionView::new(position, &form) };
    match remark {
        Some(Remark::Hint(advice)) => view.advice = Some(advice),
        Some(Remark::Tip(tip)) => view.tip_spots = &tip.spots,
        Some(Remark::Comment(_)) | None => {}
    }
    view.render(context.hint_button(), message_beside_board(position, last_spot, remark))
}

/// The text beside the board: a hint, or else what the last move did, with the coach's comment or a tip if there is one.
fn message_beside_board(position: &Position, last_spot: Option<Spot>, remark: Option<&Remark>) -> Markup {
    if let Some(Remark::Hint(advice)) = remark {
        return coach_message_with_legend(advice.hint(), advice.best());
    }
    let last_move = match last_spot {
        None => "Choose a spot for the card.".into(),
        Some(spot) if spot.lines().is_none() => "Discarded.".into(),
        Some(spot) => {
            format!("Placed on spot {spot}. {}.", capitalized(board::describe_totals_at(position.board(), spot)))
        }
    };
    html! {
        @if let Some(Remark::Comment(comment)) = remark { (coach_message([comment.clone()])) }
        p .last-move .visually-hidden[matches!(remark, Some(Remark::Comment(_)))] data-announce {
            (last_move)
            span .visually-hidden { " To play: " (cards::full_name(position.card())) "." }
        }
        @if let Some(Remark::Tip(tip)) = remark {
            .advice.tip { p data-announce { (tip.text) } button .link data-turns-off="tips" { "No more tips" } }
        }
    }
}

/// The full board of a finished solitaire game, and a panel with its score, the expert's score and what to do next.
fn finished_game(context: &GameContext<'_>, board: &Board, last_spot: Option<Spot>, remark: Option<&Remark>) -> Markup {
    let score = board.score();
    let friends_board = match context.friends_game().map(Session::engine) {
        Some(Engine::Solitaire(game)) => Some(game.board()),
        _ => None,
    };
    html! {
        @match friends_board {
            Some(friends_board) => (board::finished_grids_side_by_side([("You", board), ("Your friend", friends_board)])),
            None => (board::finished_grid(board, last_spot)),
        }
        section .panel.result {
            .figures {
                (statistic(score, "your score"))
                @if let Some(board) = friends_board { (statistic(board.score(), "your friend")) }
                (statistic(context.expert_score(), if friends_board.is_some() { "the expert" } else { "the expert, on this deal" }))
            }
            p data-announce {
                span .visually-hidden { "Final score: " (score) ". " }
                (wording::final_score_comment(score))
            }
            (context.score_comparison())
            @if let Some(Remark::Comment(comment)) = remark { p .aside data-announce { (comment) } }
            (context.finished_game_actions())
            (board::hands_table(board))
        }
    }
}
