//! The solitaire board, for play and for review.

use crate::solitaire::{Board, Line, LineScore, Position, Spot};
use maud::{Markup, html};

use super::cards;
use crate::play::wording::{count, line_status};

/// The grid with a total at the end of every line. `draw` makes each spot. With a `position`, each
/// total also holds what it would become, for the script to show when a spot is pointed at.
pub fn grid(board: &Board, position: Option<&Position>, draw: impl Fn(Spot) -> Markup) -> Markup {
    let total = |line: Line| {
        html! {
            .total.across[line.is_row()] {
                span .unseen { (line) ": " (line_status(&board.line(line))) }
                (badge(&board.line(line), None))
                @for spot in line.spots() {
                    @if let Some(Ok(after)) = position.map(|position| position.after(spot)) { (badge(&after.line(line), Some(spot))) }
                }
            }
        }
    };
    html! {
        .grid role="group" aria-label="The grid" {
            @for row in Line::ALL.into_iter().filter(|line| line.is_row()) {
                @let short = row.spots().len() < 5;
                @if short { span {} }
                @for spot in row.spots() { (draw(spot)) }
                @if short { span {} }
                (total(row))
            }
            @for column in Line::ALL.into_iter().filter(|line| !line.is_row()) { (total(column)) }
        }
    }
}

fn badge(line: &LineScore, preview_of: Option<Spot>) -> Markup {
    let (hand, done) = (line.hand(), line.free() == 0);
    html! {
        span .badge.bust[hand.is_bust()].done[done && !hand.is_bust()].empty[hand.cards().is_empty()]
            data-preview=[preview_of] hidden[preview_of.is_some()] aria-hidden="true" {
            strong { (hand.total()) }
            @if hand.is_bust() { small { "bust" } }
            @else if done { small { (count(line.points(), "pt")) } }
            @else if hand.is_soft() { small { "soft" } }
        }
    }
}

pub fn discards(draw: impl Fn(Spot) -> Markup) -> Markup {
    html! {
        .discards role="group" aria-label="Discards" {
            h2 { "Discards" }
            @for spot in Spot::discards() { (draw(spot)) }
        }
    }
}

/// The totals of the row and the column through `spot`, for a screen reader.
pub fn totals_through(board: &Board, spot: Spot) -> String {
    let lines = spot.lines().map(|lines| lines.map(|line| format!("{line}: {}", line_status(&board.line(line)))));
    lines.map_or("a discard".into(), |lines| lines.join("; "))
}

/// A spot that cannot be played on.
pub fn still(board: &Board, spot: Spot, fresh: bool) -> Markup {
    let holds = board.card(spot).map_or("free".into(), cards::name);
    html! {
        .spot role="img" aria-label={ "Spot " (spot) ", " (holds) "; " (totals_through(board, spot)) } {
            @if let Some(card) = board.card(spot) { (cards::face(card, fresh)) } @else { span .number { (spot) } }
        }
    }
}
