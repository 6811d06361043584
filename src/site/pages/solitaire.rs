//! A solitaire game's page.

use maud::{Markup, html};

use super::board::{self, Emphasis};
use super::parts::figure;
use super::placing::{self, Placing};
use super::{GamePage, Page, cards};
use crate::history::Decision;
use crate::learning::advice::solitaire::Advice;
use crate::learning::advice::tips::Tip;
use crate::site::links::{Action, GameRoute};
use crate::solitaire::{Board, Game, Line, Position, Spot};
use crate::wording::{self, capitalized};

/// What is said beside the board, where there is room for one thing.
pub enum Remark {
    Hint(Box<Advice>),
    Comment(String),
    Tip(Tip),
}

pub fn page(page: &GamePage<'_>, game: &Game, remark: Option<&Remark>) -> Page {
    let last = match (page.game.last_decision, remark) {
        (_, Some(Remark::Hint(_))) => None,
        (Some(Decision::Solitaire(_, spot)), _) => Some(spot),
        _ => None,
    };
    page.playing(match game.position() {
        Some(position) => in_play(page, &position, last, remark),
        None => over(page, game.board(), last, remark),
    })
}

fn in_play(page: &GamePage<'_>, position: &Position, last: Option<Spot>, remark: Option<&Remark>) -> Markup {
    let form = |class: &str, fields| page.form(Action::Move, class, fields);
    let advice = if let Some(Remark::Hint(advice)) = remark { Some(&**advice) } else { None };
    let pointed = if let Some(Remark::Tip(tip)) = remark { &tip.spots[..] } else { &[] };
    let placing = Placing { last, pointed, advice, ..Placing::plain(position, &form) };
    placing.felt(page.hint_button(), message(position, last, remark))
}

fn message(position: &Position, last: Option<Spot>, remark: Option<&Remark>) -> Markup {
    if let Some(Remark::Hint(advice)) = remark {
        return placing::advice_with_forecast(advice.hint(), advice.best());
    }
    let placed = last.map(|spot| match spot.lines() {
        Some(_) => format!("Placed on spot {spot}. {}.", capitalized(board::totals_through(position.board(), spot))),
        None => "Discarded.".into(),
    });
    html! {
        @if let Some(Remark::Comment(comment)) = remark { (placing::advice([comment.clone()])) }
        p .last-move .visually-hidden[matches!(remark, Some(Remark::Comment(_)))] data-announce {
            (placed.unwrap_or_else(|| "Choose a spot for the card.".into()))
            span .visually-hidden { " To play: " (cards::name(position.card())) "." }
        }
        @if let Some(Remark::Tip(tip)) = remark {
            .advice.tip { p data-announce { (tip.text) } button .link data-turns-off="tips" { "No more tips" } }
        }
    }
}

fn over(page: &GamePage<'_>, board: &Board, last: Option<Spot>, remark: Option<&Remark>) -> Markup {
    let draw = |spot| board::still(board, spot, Emphasis { fresh: last == Some(spot), pointed: false });
    html! {
        .felt.scored { (board::grid(board, None, None, draw)) }
        section .panel.result {
            .figures {
                (figure(board.score(), "your score"))
                (figure(html! { span #expert data-load=(page.link(GameRoute::ExpertScore)) data-failing="?" { "…" } }, "the expert, on this deal"))
            }
            p data-announce { span .visually-hidden { "Final score: " (board.score()) ". " } (wording::verdict(board.score())) }
            (page.against_challenge(|_| Some(board.score().into())))
            @if let Some(Remark::Comment(comment)) = remark { p .aside data-announce { (comment) } }
            (page.afterwards())
            (hands(board))
        }
    }
}

/// How each hand of a full board scored.
pub(super) fn hands(board: &Board) -> Markup {
    html! {
        table .hands {
            thead { tr { th { "Hand" } th { "Cards" } th .number { "Total" } th .number { "Points" } } }
            tbody {
                @for line in Line::ALL.map(|line| board.line(line)) {
                    tr {
                        th scope="row" { (capitalized(line.line())) }
                        td { (cards::in_line(line.hand().cards())) }
                        td .number { (wording::line_total(&line)) }
                        td .number { strong { (line.points()) } }
                    }
                }
            }
        }
    }
}
