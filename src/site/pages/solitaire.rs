//! A solitaire game's page.

use maud::{Markup, html};

use super::board::{self, Emphasis};
use super::parts::{figure, key};
use super::{GamePage, Page, cards, rules};
use crate::coach::solitaire::Analysis;
use crate::play::Decision;
use crate::play::advice::tips::Tip;
use crate::play::advice::{self, Grade};
use crate::play::wording::{self, capitalized, count};
use crate::site::links::{Action, GameRoute};
use crate::solitaire::{Board, Game, Line, Position, Spot};

/// What is said beside the board, where there is room for one thing.
pub enum Remark {
    Hint(Analysis),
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
    let board = position.board();
    let hint = if let Some(Remark::Hint(analysis)) = remark { Some(analysis) } else { None };
    let draw = |spot| {
        let pointed = matches!(remark, Some(Remark::Tip(tip)) if tip.spots.contains(&spot));
        match position.after(spot) {
            Ok(after) => free(position, &after, spot, hint, pointed),
            Err(_) => board::still(board, spot, Emphasis { fresh: last == Some(spot), pointed }),
        }
    };
    html! {
        .felt.solitaire {
            (page.form(Action::Move, "bare", board::grid(board, Some(position), draw)))
            .in-hand { h2 { "To play" } (cards::face(position.card(), hint.is_none())) }
            (page.form(Action::Move, "bare", board::discards(html! { "Discards" (key("D")) }, draw)))
            .tools {
                (page.form(Action::Move, "typed", html! {
                    input #entry name="move" inputmode="numeric" autocomplete="off" maxlength="2" required
                        placeholder="Type a spot" aria-label="Type a spot: its number, then Enter" data-names-spot;
                }))
                (page.hint_button())
            }
            .message { (message(position, last, remark)) }
            (unseen(position))
            section .reference { h2 { "Points for a full hand" } (rules::points()) }
        }
    }
}

fn message(position: &Position, last: Option<Spot>, remark: Option<&Remark>) -> Markup {
    if let Some(Remark::Hint(analysis)) = remark {
        return html! { .advice data-announce { @for line in advice::solitaire::hint(position, analysis) { p { (line) } " " } } };
    }
    let placed = last.map(|spot| match spot.lines() {
        Some(_) => format!("Placed on spot {spot}. {}.", capitalized(board::totals_through(position.board(), spot))),
        None => "Discarded.".into(),
    });
    html! {
        @if let Some(Remark::Comment(comment)) = remark { .advice data-announce { p { (comment) } } }
        p .last-move .visually-hidden[matches!(remark, Some(Remark::Comment(_)))] data-announce {
            (placed.unwrap_or_else(|| "Choose a spot for the card.".into()))
            span .visually-hidden { " To play: " (cards::name(position.card())) "." }
        }
        @if let Some(Remark::Tip(tip)) = remark {
            .advice.tip { p data-announce { (tip.text) } button .link data-turns-off="tips" { "No more tips" } }
        }
    }
}

fn free(position: &Position, after: &Board, spot: Spot, hint: Option<&Analysis>, pointed: bool) -> Markup {
    let rated = hint.and_then(|analysis| Some((analysis.value_of(spot)?, advice::solitaire::cost(analysis, spot))));
    let (value, grade) = (rated.map(|rated| format!("{:.1}", rated.0)), rated.map(|rated| Grade::of_points(rated.1)));
    // The name starts with what the spot shows, so that it can be chosen by voice.
    let label = format!(
        "Spot {spot}, {}free; {}. With the {} here, {}.",
        value.as_ref().zip(grade).map(|(value, grade)| format!("{value} {grade}, ")).unwrap_or_default(),
        board::totals_through(position.board(), spot),
        cards::name(position.card()),
        board::totals_through(after, spot),
    );
    html! {
        button .spot.pointed[pointed] name="move" value=(spot) aria-label=(label) data-spot=(spot) data-heat=[grade]
            aria-keyshortcuts=[(position.board().free_discard() == Some(spot)).then_some("D")] {
            span .number { (spot) }
            @if let Some(value) = value { " " strong { (value) } }
            @if grade == Some(Grade::Best) { " " small { "best" } }
        }
    }
}

fn unseen(position: &Position) -> Markup {
    html! {
        section .counts {
            h2 { (count(position.unseen().total(), "unseen card")) }
            dl {
                @for (value, cards) in (1..).zip(position.unseen().counts()) {
                    div .gone[cards == 0] { dt { @if value == 1 { "A" } @else { (value) } } dd { (cards) } }
                }
            }
        }
    }
}

fn over(page: &GamePage<'_>, board: &Board, last: Option<Spot>, remark: Option<&Remark>) -> Markup {
    let draw = |spot| board::still(board, spot, Emphasis { fresh: last == Some(spot), pointed: false });
    html! {
        .felt.scored { (board::grid(board, None, draw)) }
        section .panel.result {
            .figures {
                (figure(board.score(), "your score"))
                (figure(html! { span #expert data-load=(page.link(GameRoute::ExpertScore)) data-failing="?" { "…" } }, "the expert, on this deal"))
            }
            p data-announce { span .visually-hidden { "Final score: " (board.score()) ". " } (wording::verdict(board.score())) }
            (page.against_challenge(|_| Some(board.score().into())))
            @if let Some(Remark::Comment(comment)) = remark { p .aside data-announce { (comment) } }
            (page.afterwards())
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
}
