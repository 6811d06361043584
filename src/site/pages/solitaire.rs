//! A solitaire game's page.

use crate::coach::solitaire::Analysis;
use crate::solitaire::{Board, Game, Line, Position, Spot};
use maud::{Markup, html};

use super::parts::figure;
use super::{GamePage, Page, board, cards};
use crate::play::Decision;
use crate::play::advice::{self, Grade};
use crate::play::wording::{self, capitalized, count};
use crate::site::links::{Action, GameRoute};

pub fn page(page: &GamePage<'_>, game: &Game, hint: Option<&Analysis>, comment: Option<String>) -> Page {
    let last = match page.game.last_decision {
        Some(Decision::Solitaire(_, spot)) if hint.is_none() => Some(spot),
        _ => None,
    };
    let content = match game.position() {
        Some(position) => in_play(page, &position, last, hint, comment),
        None => over(page, game.board(), last, comment),
    };
    page.titled("Solitaire", content)
}

fn in_play(
    page: &GamePage<'_>,
    position: &Position,
    last: Option<Spot>,
    hint: Option<&Analysis>,
    comment: Option<String>,
) -> Markup {
    let board = position.board();
    let draw = |spot| {
        position
            .after(spot)
            .map_or_else(|_| board::still(board, spot, last == Some(spot)), |after| free(position, &after, spot, hint))
    };
    html! {
        .felt.solitaire {
            .in-hand {
                (cards::face(position.card(), hint.is_none()))
                div {
                    h2 { "Card to play" }
                    (figure(board.score(), "points so far"))
                }
                .actions {
                    (page.form(Action::Move, "inline typed", html! {
                        input #typed name="move" inputmode="numeric" autocomplete="off" maxlength="2" required
                            placeholder="Spot" aria-label="Type a spot's number, then Enter" data-digits data-names-button;
                    }))
                    (page.hint_button())
                }
            }
            (page.form(Action::Move, "spots", html! { (board::grid(board, Some(position), draw)) (board::discards(draw)) }))
            .aside {
                @if let Some(analysis) = hint {
                    .advice data-announce { @for line in advice::solitaire::hint(position, analysis) { p { (line) } " " } }
                } @else {
                    @if let Some(comment) = comment { .advice { p { (comment) } } }
                    @if page.game.summary.moves == 0 { p .tip { "Pick a spot for the card. Get every row and column close to 21 without going over." } }
                    p .unseen data-announce {
                        @if let Some(spot) = last { "Placed on " (spot) "; " (board::totals_through(board, spot)) ". " }
                        "Card to play: " (cards::name(position.card())) "."
                    }
                }
                (unseen(position))
            }
        }
    }
}

fn free(position: &Position, after: &Board, spot: Spot, hint: Option<&Analysis>) -> Markup {
    let rated = hint.and_then(|analysis| Some((analysis.value_of(spot)?, advice::solitaire::cost(analysis, spot))));
    let label = format!(
        "Spot {spot}, free; {}. With the {} here, {}.{}",
        board::totals_through(position.board(), spot),
        cards::name(position.card()),
        board::totals_through(after, spot),
        rated
            .map(|(value, cost)| format!(" Expected score {value:.1}, {}.", Grade::of_points(cost)))
            .unwrap_or_default()
    );
    html! {
        button .spot name="move" value=(spot) aria-label=(label) data-spot=(spot) data-heat=[rated.map(|rated| Grade::of_points(rated.1))]
            data-key=[(position.board().free_discard() == Some(spot)).then_some("d")] data-focus[position.moves().next() == Some(spot)] {
            span .number { (spot) }
            @if let Some((value, cost)) = rated {
                strong { (format!("{value:.1}")) }
                @if cost == 0.0 { small { "best" } }
            }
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

fn over(page: &GamePage<'_>, board: &Board, last: Option<Spot>, comment: Option<String>) -> Markup {
    html! {
        .split {
            .felt.still { (board::grid(board, None, |spot| board::still(board, spot, last == Some(spot)))) }
            section .panel.result {
                .figures {
                    (figure(board.score(), "your score"))
                    (figure(html! { span #expert data-load=(page.link(GameRoute::ExpertScore)) { "…" } }, "the expert, on this deal"))
                }
                p data-announce { span .unseen { "Final score: " (board.score()) ". " } (wording::verdict(board.score())) }
                @if let Some(comment) = comment { p { (comment) } }
                (page.afterwards())
                table {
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
}
