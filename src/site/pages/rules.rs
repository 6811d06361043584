//! The rules of each game, in brief.

use maud::{Markup, html};

use crate::play::wording;
use crate::solitaire::{BEST_SCORE, WINNING_SCORE};
use crate::table::Bet;
use crate::table::dealer::TOP_WINNER_FROM;

pub fn solitaire() -> Markup {
    let points = wording::points();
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

pub fn table() -> Markup {
    html! {
        h2 { "Table: a dealer who hunts one player" }
        ul {
            li { "Bet " (Bet::MIN) " to " (Bet::MAX) " chips, then get closer to 21 than the dealer without going over. A tie loses." }
            li { "The dealer only tries to beat its target, and ignores the other two players." }
            li { "The target is the highest bidder or, while someone has " (TOP_WINNER_FROM) " or more net wins, the top winner." }
            li { "Stay out of its sight, and the odds are with you." }
        }
    }
}
