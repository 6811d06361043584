//! A solitaire position with a card to place. Games, exercises and reruns all draw it in the same way.

use maud::{Markup, html};

use super::board::{self, SpotEmphasis};
use super::widgets::{MoveForm, shortcut_label};
use super::{cards, rules};
use crate::learning::advice::Grade;
use crate::learning::advice::solitaire::Advice;
use crate::solitaire::{Board, Position, Spot};

/// A solitaire position to draw, and what to highlight in it.
pub struct PositionView<'a> {
    pub position: &'a Position,
    pub form: MoveForm<'a>,
    /// The spot that was filled last.
    pub last_spot: Option<Spot>,
    /// The spots that the tip on the page is about.
    pub tip_spots: &'a [Spot],
    /// The free spot that the coach's message is about.
    pub discussed_spot: Option<Spot>,
    /// With advice, every free spot shows its value. Every open hand shows its expected points after a move on
    /// `discussed_spot`, or after the best move if no spot is discussed.
    pub advice: Option<&'a Advice>,
}

impl<'a> PositionView<'a> {
    /// A view of `position` with nothing highlighted and no advice.
    pub fn new(position: &'a Position, form: MoveForm<'a>) -> Self {
        Self { position, form, last_spot: None, tip_spots: &[], discussed_spot: None, advice: None }
    }

    /// Draws the whole playing area: the grid, the card in hand, the discards and the unseen cards.
    ///
    /// `button` goes beside the card in hand, and `message` goes below it.
    pub fn render(&self, button: Markup, message: Markup) -> Markup {
        let Self { position, form, .. } = *self;
        let draw_spot = |spot| self.draw_spot(spot);
        let forecast = self.advice.map(|advice| advice.hand_forecasts(self.discussed_spot.unwrap_or(advice.best())));
        // If the coach is talking about the card, the person has already seen it arrive.
        let is_new_card = self.advice.is_none() && self.discussed_spot.is_none();
        let spot_field = html! {
            input #entry name="move" inputmode="numeric" autocomplete="off" required
                placeholder="Type a spot" aria-label="Type a spot: its number, then Enter" data-names-spot;
        };
        html! {
            .felt.solitaire {
                (form("bare", board::grid(position.board(), Some(position), forecast, draw_spot)))
                .in-hand { h2 { "To play" } (cards::face_animated_if(is_new_card, position.card())) }
                (form("bare", board::discard_spots(html! { "Discards" (shortcut_label("D")) }, draw_spot)))
                .tools { (form("typed", spot_field)) (button) }
                .message { (message) }
                (cards::unseen_cards_panel(position.unseen()))
                section .reference { h2 { "Points for a full hand" } (rules::points_list()) }
            }
        }
    }

    /// Draws one spot: as a button if the card in hand can go there, and otherwise with the card that it holds.
    fn draw_spot(&self, spot: Spot) -> Markup {
        match self.position.after(spot) {
            Ok(board_after) => self.free_spot_button(spot, &board_after),
            Err(_) => {
                let just_placed = self.last_spot == Some(spot);
                let emphasis = SpotEmphasis { just_placed, in_tip: self.tip_spots.contains(&spot) };
                board::unplayable_spot(self.position.board(), spot, emphasis)
            }
        }
    }

    /// The button that places the card in hand on a free spot. With advice, the button shows the move's value.
    fn free_spot_button(&self, spot: Spot, board_after: &Board) -> Markup {
        let board = self.position.board();
        let value = self.advice.map(|advice| format!("{:.1}", advice.value(spot)));
        let grade = self.advice.map(|advice| advice.grade(spot));
        let value_and_grade = match (&value, grade) {
            (Some(value), Some(grade)) => format!("{value} {grade}, "),
            _ => String::new(),
        };
        // The label starts with what the button shows, so that the spot can be chosen by voice.
        let label = format!(
            "Spot {spot}, {value_and_grade}free; {}. With the {} here, {}.",
            board::describe_totals_at(board, spot),
            cards::full_name(self.position.card()),
            board::describe_totals_at(board_after, spot),
        );
        let shortcut = (board.free_discard() == Some(spot)).then_some("D");
        html! {
            button .spot.pointed[self.tip_spots.contains(&spot)].discussed[self.discussed_spot == Some(spot)]
                name="move" value=(spot) aria-label=(label) data-spot=(spot) data-heat=[grade]
                aria-keyshortcuts=[shortcut] {
                span .number { (spot) }
                @if let Some(value) = value { " " strong { (value) } }
                @if grade == Some(Grade::Best) { " " small { "best" } }
            }
        }
    }
}

/// A box with the coach's words, one paragraph for each sentence. The style sheet makes the first stand out.
pub fn coach_message(sentences: impl IntoIterator<Item = String>) -> Markup {
    html! { .advice data-announce { @for sentence in sentences { p { (sentence) } " " } } }
}

/// A box with the coach's words, and a note that explains the numbers on the board. The hands' numbers are those after
/// playing on `spot`.
pub fn coach_message_with_legend(sentences: [String; 2], spot: Spot) -> Markup {
    let legend =
        format!("A free spot shows your expected final score if you play there. {}", board::forecast_legend(spot));
    html! { .advice data-announce { @for sentence in sentences { p { (sentence) } " " } p .key { (legend) } } }
}
