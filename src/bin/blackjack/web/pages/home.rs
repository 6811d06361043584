//! The front page.

use blackjack::cards::parse_cards;
use blackjack::solitaire::{BEST_SCORE, WINNING_SCORE};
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
    let points = [("A+10", 10), ("21", 7), ("20", 5), ("19", 4), ("18", 3), ("17", 2), ("≤16", 1), ("22+", 0)];
    html! {
        h2 { "Solitaire: nine hands from 16 cards" }
        ul {
            li { "Place each card on the grid. It never moves again." }
            li { "Every row and column is a hand. Pictures count 10, and an ace 1 or 11." }
            li { "Up to four cards can be discarded." }
            li { (WINNING_SCORE) " points is a win, and " (BEST_SCORE) " is perfect." }
        }
        table .points {
            tr { th { "Hand" } @for (hand, _) in points { td { (hand) } } }
            tr { th { "Points" } @for (_, points) in points { td { strong { (points) } } } }
        }
    }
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
