//! Drawing the example of a fault beside what is right.

use maud::{Markup, html};

use crate::cards::{Card, Hand};
use crate::check::report::{Picture, TurnPicture};
use crate::notation::printed_board::Grid;
use crate::solitaire::{Board, Line};
use crate::wording::{capitalized, line_total, signed};

/// What the program did, and what is right, side by side.
fn comparison(program: &Markup, right: &Markup) -> Markup {
    html! {
        div.side-by-side {
            figure.wrong { figcaption { "Your program" } (program) }
            figure.right { figcaption { "By the rules" } (right) }
        }
    }
}

pub(super) fn draw(picture: &Picture) -> Markup {
    match picture {
        Picture::Score { grid, printed } => {
            let board = Board::new(*grid, []).unwrap_or_default();
            comparison(&html! { (draw_grid(grid, grid)) p.mark { "Score: " (printed) } }, &hand_table(&board))
        }
        Picture::Boards { shown, right } => comparison(&draw_grid(shown, right), &draw_grid(right, shown)),
        Picture::Hand { cards, printed } => {
            let with_total = |total: i64| html! { p { (draw_cards(cards)) } p.mark { "Total: " (total) } };
            comparison(&with_total(*printed), &with_total(Hand::new(cards).map_or(0, |hand| hand.total().into())))
        }
        Picture::Round { number, turns } => draw_round(*number, turns),
    }
}

fn draw_cards(cards: &[Card]) -> Markup {
    html! {
        @for card in cards {
            @let is_red = card.suit().is_red();
            span.card.red[is_red] { (card.rank()) (["♣", "♦", "♥", "♠"][card.suit() as usize]) }
        }
    }
}

/// A `grid`, with a ring around each spot where the `other` one differs.
fn draw_grid(grid: &Grid, other: &Grid) -> Markup {
    html! {
        div.grid {
            @for (index, spot) in grid.iter().enumerate() {
                span.differs[*spot != other[index]] {
                    @match spot { Some(card) => (draw_cards(&[*card])), None => span.card.free { (index + 1) } }
                }
            }
        }
    }
}

fn hand_table(board: &Board) -> Markup {
    html! {
        table {
            thead { tr { th { "Hand" } th { "Cards" } th { "Total" } th.number { "Points" } } }
            tbody {
                @for line in Line::ALL {
                    @let hand = board.line(line);
                    tr {
                        td { (capitalized(line)) }
                        td { (draw_cards(hand.hand().cards())) }
                        td { (line_total(&hand)) }
                        td.number { (hand.points()) }
                    }
                }
            }
        }
        p.mark { "Score: " (board.score()) }
    }
}

fn draw_round(number: usize, turns: &[TurnPicture]) -> Markup {
    let has_mistake = turns.iter().any(|turn| turn.mistake.is_some());
    let has_cards = turns.iter().any(|turn| !turn.cards.is_empty());
    html! {
        div.wide tabindex="0" {
            table {
                thead {
                    tr {
                        th { "Round " (number) } th.number { "Net wins" } th.number { "Bet" }
                        @if has_cards { th { "Cards" } }
                        th { "Totals" }
                        @if has_mistake { th { "Your program" } th { "By the rules" } }
                    }
                }
                tbody {
                    @for turn in turns {
                        tr {
                            td { (turn.name) }
                            td.number { @if let Some((net_wins, _)) = turn.net_wins_and_bet { (signed(net_wins)) } }
                            td.number { @if let Some((_, bet)) = turn.net_wins_and_bet { (bet) } }
                            @if has_cards { td { (draw_cards(&turn.cards)) } }
                            td { (Vec::from_iter(turn.totals.iter().map(i64::to_string)).join(" → ")) }
                            @match &turn.mistake {
                                Some((did, right)) => { td.fail { (did) } td.pass { (right) } }
                                None => @if has_mistake { td {} td {} }
                            }
                        }
                    }
                }
            }
        }
    }
}
