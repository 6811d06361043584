//! The solitaire board, for play and for review.

use maud::{Markup, html};

use super::cards;
use crate::learning::advice;
use crate::solitaire::{Board, Line, Position, Spot};
use crate::wording::{self, LineState, capitalized, count, line_status, short_total};

/// How many spots the longest rows have. A shorter row gets an empty cell at each end.
const GRID_WIDTH: usize = 5;

/// The sentence that explains the arrows under the totals: they mark the points to expect after playing on `spot`.
pub fn forecast_legend(spot: Spot) -> String {
    format!("→\u{a0}is the points that a hand can expect {}.", advice::solitaire::after_move_phrase(spot))
}

/// Draws the solitaire grid, with a total at the end of every row and column. `draw_spot` draws each spot.
///
/// With a `position`, each total also holds hidden previews of what the card in hand would make it. A `forecast` has
/// the expected points of each hand, which are shown under the totals of the open hands.
pub fn grid(
    board: &Board,
    position: Option<&Position>,
    forecast: Option<[f64; 9]>,
    draw_spot: impl Fn(Spot) -> Markup,
) -> Markup {
    html! {
        .board {
            .grid role="group" aria-label="The grid" {
                @for row in Line::ALL.into_iter().filter(|line| line.is_row()) {
                    @let is_short = row.spots().len() < GRID_WIDTH;
                    @if is_short { span {} }
                    @for spot in row.spots() { (draw_spot(spot)) }
                    @if is_short { span {} }
                    (total_cell(board, row, position, forecast))
                }
                @for column in Line::ALL.into_iter().filter(|line| !line.is_row()) {
                    (total_cell(board, column, position, forecast))
                }
                .total { span .badge.score { (board.score()) " " small { "score" } } }
            }
        }
    }
}

/// Draws the full grid of a finished game. The card on `last_spot` is shown as just placed.
pub fn finished_grid(board: &Board, last_spot: Option<Spot>) -> Markup {
    let draw_spot =
        |spot| unplayable_spot(board, spot, SpotEmphasis { just_placed: last_spot == Some(spot), in_tip: false });
    html! { .felt.scored { (grid(board, None, None, draw_spot)) } }
}

/// Draws the full grids of two finished games, each under the name of its player.
pub fn finished_grids_side_by_side(players: [(&str, &Board); 2]) -> Markup {
    html! {
        .felt.scored.pair {
            @for (name, board) in players {
                section aria-label=(name) {
                    h2 { (name) }
                    (grid(board, None, None, |spot| unplayable_spot(board, spot, SpotEmphasis::default())))
                }
            }
        }
    }
}

/// Draws the grid and the discards of a board that cannot be played on, with two spots marked. `worse` and `better`
/// are each a spot and its label. If they are the same spot, it gets the label of `better`.
pub fn marked_board(board: &Board, forecast: Option<[f64; 9]>, worse: (Spot, &str), better: (Spot, &str)) -> Markup {
    let (worse_spot, worse_label) = worse;
    let (better_spot, better_label) = better;
    let draw_spot = |spot: Spot| {
        html! {
            .marked data-played[spot == worse_spot] data-best[spot == better_spot] {
                (unplayable_spot(board, spot, SpotEmphasis::default()))
                @if spot == better_spot { em { (better_label) } } @else if spot == worse_spot { em { (worse_label) } }
            }
        }
    };
    html! { (grid(board, None, forecast, draw_spot)) (discard_spots(html! { "Discards" }, draw_spot)) }
}

/// The cell at the end of a row or a column, with the hand's total, and its expected points if there is a `forecast`.
///
/// With a `position`, the cell also has a hidden preview for each free spot of the line. The script shows a preview
/// while the person points at its spot.
fn total_cell(board: &Board, line: Line, position: Option<&Position>, forecast: Option<[f64; 9]>) -> Markup {
    let expected_points = match forecast {
        Some(points) if LineState::of(board, line) == LineState::Open => Some(format!("{:.1}", points[line.index()])),
        _ => None,
    };
    html! {
        .total {
            span .visually-hidden {
                (line) ": " (line_status(board, line))
                @if let Some(points) = &expected_points { ", to expect " (points) " points" }
            }
            (total_badge(board, line, None, expected_points))
            @if let Some(position) = position {
                @for spot in line.spots() {
                    @if let Ok(board_after) = position.after(spot) { (total_badge(&board_after, line, Some(spot), None)) }
                }
            }
        }
    }
}

/// A badge with one hand's total. Under the total are its `expected_points`, or else a note such as `bust` or `soft`.
///
/// With `preview_for`, the badge is hidden until the person points at that spot.
fn total_badge(board: &Board, line: Line, preview_for: Option<Spot>, expected_points: Option<String>) -> Markup {
    let score = board.line(line);
    let hand = score.hand();
    let (class, note) = match LineState::of(board, line) {
        LineState::Bust => ("bust", "bust".into()),
        LineState::Doomed => ("doomed", "doomed".into()),
        LineState::Done => ("done", count(score.points(), "pt")),
        LineState::Open if hand.cards().is_empty() => ("empty", String::new()),
        LineState::Open if hand.is_soft() => ("open", "soft".into()),
        LineState::Open => ("open", String::new()),
    };
    html! {
        span class={ "badge " (class) } data-preview=[preview_for] hidden[preview_for.is_some()] aria-hidden="true" {
            // The forecast takes the place of the note `soft`, so a soft hand shows both of its totals instead.
            @if expected_points.is_some() && hand.is_soft() {
                span .either { (short_total(&score)) }
            } @else {
                (hand.total())
            }
            @if let Some(points) = expected_points {
                small .forecast { "→" (points) }
            } @else if !note.is_empty() {
                small { (note) }
            }
        }
    }
}

/// Draws the four discard spots under a heading. `draw_spot` draws each spot.
pub fn discard_spots(heading: Markup, draw_spot: impl Fn(Spot) -> Markup) -> Markup {
    html! {
        .discards role="group" aria-label="Discards" {
            h2 { (heading) }
            @for spot in Spot::discards() { (draw_spot(spot)) }
        }
    }
}

/// Says in words the totals of the row and the column through `spot`. A discard spot gives `a discard`.
pub fn describe_totals_at(board: &Board, spot: Spot) -> String {
    match spot.lines() {
        Some(lines) => lines.map(|line| format!("{line}: {}", line_status(board, line))).join("; "),
        None => "a discard".into(),
    }
}

/// How a spot that cannot be played on stands out.
#[derive(Clone, Copy, Default)]
pub struct SpotEmphasis {
    /// Whether the spot's card has just been placed. The spot then gets the focus, so that Tab goes on from there.
    pub just_placed: bool,
    /// Whether the tip on the page is about this spot.
    pub in_tip: bool,
}

/// Draws a spot that is not a button: its card, or its number if it is empty.
pub fn unplayable_spot(board: &Board, spot: Spot, emphasis: SpotEmphasis) -> Markup {
    let SpotEmphasis { just_placed, in_tip } = emphasis;
    let contents = board.card(spot).map_or("free".into(), cards::full_name);
    html! {
        .spot.pointed[in_tip] role="img"
            aria-label={ "Spot " (spot) ", " (contents) "; " (describe_totals_at(board, spot)) }
            tabindex=[just_placed.then_some(-1)] data-focus[just_placed] {
            @if let Some(card) = board.card(spot) {
                (cards::face_animated_if(just_placed, card))
            } @else {
                span .number { (spot) }
            }
        }
    }
}

/// A table of the nine hands of a full board, with the cards, the total and the points of each.
pub fn hands_table(board: &Board) -> Markup {
    html! {
        table .hands {
            thead { tr { th { "Hand" } th { "Cards" } th .number { "Total" } th .number { "Points" } } }
            tbody {
                @for line in Line::ALL {
                    @let score = board.line(line);
                    tr {
                        th scope="row" { (capitalized(line)) }
                        td { (cards::small_cards(score.hand().cards())) }
                        td .number { (wording::line_total(&score)) }
                        td .number { strong { (score.points()) } }
                    }
                }
            }
        }
    }
}
