//! The one-page summaries of the strategies that the lessons teach.

use maud::{Markup, html};

use crate::learning::lessons;
use crate::learning::lessons::card::{self, SummaryRow};
use crate::wording::GameName;

/// The whole strategy that the lessons teach for `game`: its steps or rules, and for solitaire what each hand is worth.
pub fn summary(game: GameName) -> Markup {
    match game {
        GameName::Solitaire => html! {
            ol .steps { @for step in card::steps() { li { (step) } } }
            (hand_values(&card::rows()))
        },
        GameName::Table => html! { ul .steps { @for rule in lessons::table::summary() { li { (rule) } } } },
    }
}

/// Draws rows of the solitaire strategy's summary. Each row names a kind of hand, and lists what it is worth by total.
pub fn hand_values(rows: &[SummaryRow]) -> Markup {
    html! {
        .worths {
            @for row in rows {
                h3 { (row.heading) }
                dl { @for (case, value) in &row.worths { div { dt { (case) } dd { (value) } } } }
            }
        }
    }
}
