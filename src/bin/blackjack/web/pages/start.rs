//! Starting a game. A link only offers its deal: a game begins with a button, so that no other site
//! and no prefetch can use up a deal's one ranked try.

use blackjack::cards::DealNumber;
use blackjack::table::Bot;
use maud::{Markup, html};

use super::{frame, home};

/// A button that starts solitaire.
pub(super) fn button(label: &str, class: &str, deal: Option<DealNumber>) -> Markup {
    html! {
        form .inline method="post" action="/games" { button class=(class) name="deal" value=[deal] { (label) } }
    }
}

fn form(title: &str, deal: Option<DealNumber>, choices: Markup, rules: Markup) -> Markup {
    frame(
        title,
        None,
        html! {
            .split.even {
                form .panel.start method="post" action="/games" {
                    h1 { (title) }
                    (choices)
                    label { "Deal number " input name="deal" inputmode="numeric" pattern="[0-9]{1,16}" value=[deal] placeholder="any" autocomplete="off"; }
                    button .button.primary autofocus { @if let Some(deal) = deal { "Play deal " (deal) } @else { "Play" } }
                }
                section .panel { (rules) }
            }
        },
    )
}

pub fn solitaire(deal: Option<DealNumber>) -> Markup {
    let about = html! { (home::fan("AS KH 7D 4C")) p { "The same deal number gives everyone the same cards." } };
    form("Solitaire", deal, about, home::solitaire_rules())
}

pub fn table(deal: Option<DealNumber>, chosen: Bot) -> Markup {
    let bots = html! {
        fieldset {
            legend { "The two bots beside you" }
            @for &bot in Bot::ALL {
                label .choice { input type="radio" name="bots" value=(bot) checked[bot == chosen]; span { strong { (bot) } small { (bot.description()) } } }
            }
        }
    };
    form("Table", deal, bots, home::table_rules())
}
