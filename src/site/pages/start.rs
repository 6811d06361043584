//! Starting a game. A link only offers its deal: a game begins with a button, so that no other site
//! and no prefetch can use up a deal's one ranked try.

use maud::{Markup, html};

use super::{Page, cards, rules};
use crate::cards::DealNumber;
use crate::history::captions::SPOILS_DAILY;
use crate::site::challenge::Challenge;
use crate::site::links::{Links, Route};
use crate::table::Bot;

/// A deal, and what a person should know before playing it.
#[derive(Clone, Copy)]
pub struct Offer {
    pub deal: DealNumber,
    pub challenge: Option<Challenge>,
    pub under_way: bool,
    pub repeat: bool,
    pub spoils_daily: bool,
}

pub fn solitaire(links: &Links, offer: Option<Offer>) -> Page {
    let about =
        html! { (cards::fan("AS KH", "Blackjack")) p { "The same deal number gives everyone the same cards." } };
    form(links, "Solitaire", offer, about, rules::solitaire())
}

pub fn table(links: &Links, offer: Option<Offer>, chosen: Bot) -> Page {
    let bots = html! {
        @if offer.is_some_and(|offer| offer.challenge.is_some()) {
            input type="hidden" name="bots" value=(chosen);
            p { "The two bots beside you are " strong { (chosen) } ", as they were in that game." }
        } @else {
            fieldset {
                legend { "The two bots beside you" }
                @for &bot in Bot::ALL {
                    label .choice { input type="radio" name="bots" value=(bot) checked[bot == chosen]; span { strong { (bot) } small { (bot.description()) } } }
                }
            }
        }
    };
    form(links, "Table", offer, bots, rules::table())
}

fn form(links: &Links, title: &str, offer: Option<Offer>, choices: Markup, rules: Markup) -> Page {
    let (deal, challenge) = (offer.map(|offer| offer.deal), offer.and_then(|offer| offer.challenge));
    let content = html! {
        .split {
            form .panel.start method="post" action=(links.carrying(challenge, Route::Start)) {
                h1 { (title) }
                @if let Some(challenge) = challenge { p .challenge { "The score to beat: " strong { (challenge) } } }
                (choices)
                // That score belongs to this deal, so there is nothing to choose.
                @if challenge.is_some() { input type="hidden" name="deal" value=[deal]; } @else {
                    label { "Deal number " input name="deal" inputmode="numeric" pattern="[0-9]{1,16}" value=[deal] placeholder="any" autocomplete="off"; }
                }
                @if let Some(offer) = offer { (warnings(offer)) }
                button .button.primary { @if let Some(deal) = deal { "Play deal " (deal) } @else { "Play" } }
            }
            section .panel { (rules) }
        }
    };
    Page::new(title, content)
}

fn warnings(offer: Offer) -> Markup {
    html! {
        @if offer.under_way { p .warning { "You have a game under way on deal " (offer.deal) ", and this carries on with it." } }
        @if offer.repeat { p .warning { "You have played deal " (offer.deal) " before, so this game is not ranked." } }
        @if offer.spoils_daily { p .warning { (SPOILS_DAILY) } }
    }
}
