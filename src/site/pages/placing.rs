//! A solitaire position with its card to place: in a game, in practice and when trying again.

use maud::{Markup, html};

use super::board::{self, Emphasis};
use super::parts::key;
use super::{cards, rules};
use crate::learning::advice::Grade;
use crate::learning::advice::solitaire::Advice;
use crate::solitaire::{Board, Position, Spot};

pub struct Placing<'a> {
    pub position: &'a Position,
    /// Makes a form of this class, that plays the move in its fields.
    pub form: &'a dyn Fn(&str, Markup) -> Markup,
    /// The spot that was filled last, and those that a tip is about.
    pub last: Option<Spot>,
    pub pointed: &'a [Spot],
    /// The free spot that the message is about.
    pub discussed: Option<Spot>,
    /// Puts a value on every spot, and on the hands their forecasts after the one discussed, or else the best.
    pub advice: Option<&'a Advice>,
}

impl<'a> Placing<'a> {
    pub fn plain(position: &'a Position, form: &'a dyn Fn(&str, Markup) -> Markup) -> Self {
        Self { position, form, last: None, pointed: &[], discussed: None, advice: None }
    }

    /// `button` stands beside the card, and `message` below it.
    pub fn felt(&self, button: Markup, message: Markup) -> Markup {
        let (position, form) = (self.position, self.form);
        let draw = |spot| {
            let pointed = self.pointed.contains(&spot);
            match position.after(spot) {
                Ok(after) => self.free(&after, spot, pointed),
                Err(_) => board::still(position.board(), spot, Emphasis { fresh: self.last == Some(spot), pointed }),
            }
        };
        let forecast = self.advice.map(|advice| advice.hands(self.discussed.unwrap_or(advice.best())));
        html! {
            .felt.solitaire {
                (form("bare", board::grid(position.board(), Some(position), forecast, draw)))
                .in-hand { h2 { "To play" } (cards::face(position.card(), self.advice.is_none() && self.discussed.is_none())) }
                (form("bare", board::discards(html! { "Discards" (key("D")) }, draw)))
                .tools {
                    (form("typed", html! {
                        input #entry name="move" inputmode="numeric" autocomplete="off" maxlength="2" required
                            placeholder="Type a spot" aria-label="Type a spot: its number, then Enter" data-names-spot;
                    }))
                    (button)
                }
                .message { (message) }
                (cards::unseen(position.unseen()))
                section .reference { h2 { "Points for a full hand" } (rules::points()) }
            }
        }
    }

    fn free(&self, after: &Board, spot: Spot, pointed: bool) -> Markup {
        let position = self.position;
        let value = self.advice.map(|advice| format!("{:.1}", advice.value(spot)));
        let grade = self.advice.map(|advice| advice.grade(spot));
        // The name starts with what the spot shows, so that it can be chosen by voice.
        let label = format!(
            "Spot {spot}, {}free; {}. With the {} here, {}.",
            value.as_ref().zip(grade).map(|(value, grade)| format!("{value} {grade}, ")).unwrap_or_default(),
            board::totals_through(position.board(), spot),
            cards::name(position.card()),
            board::totals_through(after, spot),
        );
        html! {
            button .spot.pointed[pointed].discussed[self.discussed == Some(spot)] name="move" value=(spot) aria-label=(label)
                data-spot=(spot) data-heat=[grade] aria-keyshortcuts=[(position.board().free_discard() == Some(spot)).then_some("D")] {
                span .number { (spot) }
                @if let Some(value) = value { " " strong { (value) } }
                @if grade == Some(Grade::Best) { " " small { "best" } }
            }
        }
    }
}

/// The coach's words. Of several sentences, the first stands out.
pub fn advice(sentences: impl IntoIterator<Item = String>) -> Markup {
    html! { .advice data-announce { @for sentence in sentences { p { (sentence) } " " } } }
}

/// The same, for when the board shows the forecast after `spot`.
pub fn advice_with_forecast(sentences: [String; 2], spot: Spot) -> Markup {
    advice(sentences.into_iter().chain([board::forecast_legend(spot)]))
}
