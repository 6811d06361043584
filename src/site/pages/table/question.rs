//! A table position as an exercise.

use maud::{Markup, html};

use super::controls::{bet_field, chips, plays};
use super::name;
use crate::learning::practice::table::setting;
use crate::site::pages::cards;
use crate::table::{Bet, Position, Seat};
use crate::wording::{self, capitalized, signed};

/// The person's hand and bet, once they have them.
pub fn hand(position: &Position) -> Markup {
    let me = position.player(Seat::Player1);
    html! {
        @if let Some(bet) = me.bet() {
            .hand { @for &card in me.hand().cards() { .scene { (cards::face(card, false)) } } }
            .status { span .pill { "total " (wording::total(me.hand())) } span .pill.lost { "bet " (bet) } }
        }
    }
}

pub fn net_wins(position: &Position) -> Markup {
    html! {
        .account {
            h3 { "Net wins" }
            dl { @for seat in Seat::ALL { div { dt { (capitalized(name(seat))) } dd { (signed(position.player(seat).net_wins())) } } } }
        }
    }
}

/// What is asked, and how it can be answered.
pub struct Asking<'a> {
    /// Makes a form of this class around some fields.
    pub form: &'a dyn Fn(&str, Markup) -> Markup,
    /// The bet in the field.
    pub offered: Option<Bet>,
    /// It shows the answer, or leads on.
    pub aside: Markup,
    pub message: Markup,
    pub is_solved: bool,
}

pub fn felt(position: &Position, Asking { form, offered, aside, message, is_solved }: Asking<'_>) -> Markup {
    let (upper, bet) = match position.player(Seat::Player1).bet() {
        None => (chips(), Some(form("bet", bet_field(offered)))),
        Some(_) => (form("bare", html! { (plays("hit", "Hit", "H")) (plays("hold", "Hold", "S")) }), None),
    };
    html! {
        .felt.question.solved[is_solved] {
            p .setting { (setting(position)) }
            (cards::unseen(position.unseen()))
            section .seat.to-bet[bet.is_some()] aria-label="You" { (hand(position)) (net_wins(position)) }
            .message tabindex="-1" data-focus { (message) }
            .controls { .row.upper { (upper) } .row.lower { (aside) @if let Some(bet) = bet { (bet) } } }
        }
    }
}
