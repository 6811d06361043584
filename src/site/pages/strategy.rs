//! The summary of the rules that the lessons teach.

use maud::{Markup, html};

use crate::learning::rules::{self, Rule};
use crate::wording::GameName;

/// All the rules of `game`, with how to use them and the words that they use.
pub fn summary(game: GameName) -> Markup {
    html! {
        p { (rules::how_to_use(game)) }
        ol .steps { @for rule in Rule::of_game(game) { li { (rule.instruction()) "." } } }
        p .aside { (rules::definitions(game)) }
    }
}
