//! The front page.

use blackjack::cards::parse_cards;
use blackjack::solitaire::{BEST_SCORE, Board, Line, Spot, WINNING_SCORE};
use maud::{Markup, html};

use super::{cards, frame, not_saving, start};
use crate::history::Entry;
use crate::session::deals;
use crate::wording::count;

/// What the history adds to the front page.
#[derive(Default)]
pub struct Known {
    /// The first try at today's deal.
    pub daily: Option<Entry>,
    pub unfinished: Option<Entry>,
    pub streak: u32,
}

pub fn page(known: &Known, trouble: Option<String>) -> Markup {
    let other_game =
        known.unfinished.as_ref().filter(|game| known.daily.as_ref().is_none_or(|daily| daily.id != game.id));
    frame(
        "Play",
        trouble.map(not_saving),
        html! {
            section .felt.hero {
                div {
                    p .date { (deals::today().strftime("%A, %-d %B")) }
                    h1 { "Today’s deal" }
                    @match &known.daily {
                        Some(game) if game.outcome.finished => {
                            p { "You scored " strong { (game.result()) } ". A new deal comes at midnight." }
                            a .button.primary href={ "/games/" (game.id) } { "See your game" }
                        }
                        game => {
                            p { "One game of solitaire, with the same cards for everyone." }
                            (start::button(if game.is_some() { "Carry on with today’s deal" } else { "Play today’s deal" }, "button primary", Some(deals::daily())))
                        }
                    }
                    @if known.streak > 0 { span .streak { "Streak: " (count(known.streak, "day")) } }
                }
                (fan("10C JD QS KH AS"))
            }
            @if let Some(game) = other_game {
                section .panel.resume {
                    p { strong { "Unfinished " (game.kind.name()) " game" } " · deal " (game.deal) " · " (game.result()) }
                    a .button href={ "/games/" (game.id) } { "Resume" }
                }
            }
            .split.even {
                section .panel.game { (solitaire_rules()) (start::button("Play solitaire", "button primary", None)) }
                section .panel.game { (table_rules()) a .button.primary href="/table" { "Play at the table" } }
            }
        },
    )
}

/// Some cards for decoration.
pub(super) fn fan(cards: &str) -> Markup {
    html! { .fan aria-hidden="true" { @for card in parse_cards(cards).unwrap_or_default() { (cards::face(card, false)) } } }
}

pub(super) fn solitaire_rules() -> Markup {
    // Each kind of hand, scored by the engine from an example.
    let [_, _, short_row, _, outer_column, ..] = Line::ALL;
    let by_total =
        [("21", 6), ("20", 5), ("19", 4), ("18", 3), ("17", 2)].map(|(name, last)| (name, format!("KH 5H {last}C")));
    let examples = by_total.into_iter().chain([("≤16", "KH 5H AC".into()), ("22+", "KH 5H 7C".into())]);
    let mut points = vec![("A+10", points_of(outer_column, "AS KH"))];
    points.extend(examples.map(|(name, hand)| (name, points_of(short_row, &hand))));
    html! {
        h2 { "Solitaire: nine hands from 16 cards" }
        ul {
            li { "Place each card on the grid. It never moves again." }
            li { "Every row and column is a hand. Pictures count 10, and an ace 1 or 11." }
            li { "Up to four cards can be discarded." }
            li { (WINNING_SCORE) " points is a win, and " (BEST_SCORE) " is perfect." }
        }
        table .points {
            tr { th { "Hand" } @for (hand, _) in &points { td { (hand) } } }
            tr { th { "Points" } @for (_, points) in &points { td { strong { (points) } } } }
        }
    }
}

fn points_of(line: Line, hand: &str) -> u8 {
    let placed: Vec<_> = line.spots().zip(parse_cards(hand).unwrap_or_default()).collect();
    let grid = Spot::grid().map(|spot| placed.iter().find(|place| place.0 == spot).map(|place| place.1));
    Board::new(grid, []).map_or(0, |board| board.line(line).points())
}

pub(super) fn table_rules() -> Markup {
    html! {
        h2 { "Table: a dealer who hunts one player" }
        ul {
            li { "Bet 1 to 100 chips, then get closer to 21 than the dealer without going over. A tie loses." }
            li { "The dealer only tries to beat its target, and ignores the other two players." }
            li { "The target is the highest bidder or, while someone has 2 or more net wins, the top winner." }
            li { "Stay out of its sight, and the odds are with you." }
        }
    }
}
