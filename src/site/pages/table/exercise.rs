//! A table position outside a game, as exercises and reviews show it.

use maud::{Markup, html};

use super::controls::{bet_field_and_button, chip_buttons, hit_and_hold_buttons};
use super::player_name;
use crate::learning::practice::table::describe_opponents;
use crate::site::pages::cards;
use crate::site::pages::widgets::MoveForm;
use crate::table::{Bet, Position, Seat};
use crate::wording::{self, capitalized, signed};

/// Draws the person's cards, total and bet. Before the person has bet, the markup is empty.
pub fn own_hand_and_bet(position: &Position) -> Markup {
    let person = position.player(Seat::Player1);
    html! {
        @if let Some(bet) = person.bet() {
            .hand { @for &card in person.hand().cards() { .scene { (cards::face(card)) } } }
            .status {
                span .pill { "total " (wording::hand_total(person.hand())) }
                span .pill.lost { "bet " (bet) }
            }
        }
    }
}

/// Lists each player's net wins: rounds won minus rounds lost.
pub fn net_wins_list(position: &Position) -> Markup {
    html! {
        .account {
            h3 { "Net wins" }
            dl {
                @for seat in Seat::ALL {
                    div { dt { (capitalized(player_name(seat))) } dd { (signed(position.player(seat).net_wins())) } }
                }
            }
        }
    }
}

/// A table exercise to draw.
pub struct TableExerciseView<'a> {
    pub position: &'a Position,
    pub form: MoveForm<'a>,
    /// The number that the bet field starts with.
    pub bet_in_field: Option<Bet>,
    /// The button that shows the answer, or that leads to the next exercise.
    pub extra_button: Markup,
    /// The question, or the coach's response.
    pub message: Markup,
    pub is_solved: bool,
}

impl TableExerciseView<'_> {
    /// Draws the exercise's playing area: the position, the message, and the buttons to bet or to hit and hold.
    pub fn render(self) -> Markup {
        let Self { position, form, .. } = self;
        let must_bet = position.player(Seat::Player1).bet().is_none();
        html! {
            .felt.question.solved[self.is_solved] {
                p .setting { (describe_opponents(position)) }
                (cards::unseen_cards_panel(position.unseen()))
                section .seat.to-bet[must_bet] aria-label="You" { (own_hand_and_bet(position)) (net_wins_list(position)) }
                .message tabindex="-1" data-focus { (self.message) }
                .controls {
                    .row.upper { @if must_bet { (chip_buttons()) } @else { (form("bare", hit_and_hold_buttons())) } }
                    .row.lower {
                        (self.extra_button)
                        @if must_bet { (form("bet", bet_field_and_button(self.bet_in_field))) }
                    }
                }
            }
        }
    }
}
