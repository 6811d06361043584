//! The solitaire board, for play and for review.

use maud::{Markup, html};

use super::cards;
use crate::learning::advice;
use crate::solitaire::{Board, Line, Position, Spot};
use crate::wording::{LineState, count, line_status, short_total};

pub fn forecast_legend(spot: Spot) -> String {
    format!("(→\u{a0}marks points expected {}.)", advice::solitaire::after(spot))
}

/// The grid with a total at the end of every line. `draw` makes each spot. With a `position`, each
/// total also holds what it would become, for the script to show when a spot is pointed at.
/// A `forecast` is shown under the totals of the open hands.
pub fn grid(
    board: &Board,
    position: Option<&Position>,
    forecast: Option<[f64; 9]>,
    draw: impl Fn(Spot) -> Markup,
) -> Markup {
    let after = |spot| position.and_then(|position| position.after(spot).ok());
    let total = |line: Line| {
        let is_open = LineState::of(board, line) == LineState::Open;
        let expected = forecast.filter(|_| is_open).map(|hands| format!("{:.1}", hands[line.index()]));
        html! {
            .total {
                span .visually-hidden {
                    (line) ": " (line_status(board, line))
                    @if let Some(points) = &expected { ", to expect " (points) " points" }
                }
                (badge(board, line, None, expected))
                @for spot in line.spots() { @if let Some(after) = after(spot) { (badge(&after, line, Some(spot), None)) } }
            }
        }
    };
    html! {
        .board {
            .grid role="group" aria-label="The grid" {
                @for row in Line::ALL.into_iter().filter(|line| line.is_row()) {
                    @let short = row.spots().len() < 5;
                    @if short { span {} }
                    @for spot in row.spots() { (draw(spot)) }
                    @if short { span {} }
                    (total(row))
                }
                @for column in Line::ALL.into_iter().filter(|line| !line.is_row()) { (total(column)) }
                .total { span .badge.score { (board.score()) " " small { "score" } } }
            }
        }
    }
}

fn badge(board: &Board, line: Line, preview_of: Option<Spot>, expected: Option<String>) -> Markup {
    let (score, state) = (board.line(line), LineState::of(board, line));
    let hand = score.hand();
    let (class, note) = match state {
        LineState::Bust => ("bust", "bust".into()),
        LineState::Doomed => ("doomed", "doomed".into()),
        LineState::Done => ("done", count(score.points(), "pt")),
        LineState::Open if hand.cards().is_empty() => ("empty", String::new()),
        LineState::Open => ("open", if hand.is_soft() { "soft".into() } else { String::new() }),
    };
    html! {
        span class={ "badge " (class) } data-preview=[preview_of] hidden[preview_of.is_some()] aria-hidden="true" {
            @if expected.is_some() && hand.is_soft() { span .either { (short_total(&score)) } } @else { (hand.total()) }
            @if let Some(points) = expected { small .forecast { "→" (points) } } @else if !note.is_empty() { small { (note) } }
        }
    }
}

pub fn discards(label: Markup, draw: impl Fn(Spot) -> Markup) -> Markup {
    html! {
        .discards role="group" aria-label="Discards" {
            h2 { (label) }
            @for spot in Spot::discards() { (draw(spot)) }
        }
    }
}

/// The totals of the row and the column through `spot`, for a screen reader.
pub fn totals_through(board: &Board, spot: Spot) -> String {
    let lines = spot.lines().map(|lines| lines.map(|line| format!("{line}: {}", line_status(board, line))));
    lines.map_or("a discard".into(), |lines| lines.join("; "))
}

/// How a spot that cannot be played on stands out.
#[derive(Clone, Copy, Default)]
pub struct Emphasis {
    /// Its card has just been placed. It gets the focus, so that Tab goes on from there.
    pub fresh: bool,
    /// A tip is about it.
    pub pointed: bool,
}

/// A spot that cannot be played on.
pub fn still(board: &Board, spot: Spot, Emphasis { fresh, pointed }: Emphasis) -> Markup {
    let holds = board.card(spot).map_or("free".into(), cards::name);
    html! {
        .spot.pointed[pointed] role="img" aria-label={ "Spot " (spot) ", " (holds) "; " (totals_through(board, spot)) }
            tabindex=[fresh.then_some(-1)] data-focus[fresh] {
            @if let Some(card) = board.card(spot) { (cards::face(card, fresh)) } @else { span .number { (spot) } }
        }
    }
}
