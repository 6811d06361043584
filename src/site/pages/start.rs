//! The pages that offer to start a game.
//!
//! A link only leads to such a page, and the game starts with a button. So neither another site nor a browser's
//! prefetch can use up the one ranked try at a deal.

use maud::{Markup, html};

use super::layout::Page;
use super::{cards, rules};
use crate::cards::DealNumber;
use crate::history::captions::SPOILS_DAILY;
use crate::site::links::{Links, Route};
use crate::site::score_to_beat::ScoreToBeat;
use crate::table::Bot;

/// The deal that a link names, and what the person should know before playing it.
#[derive(Clone, Copy)]
pub struct OfferedDeal {
    pub number: DealNumber,
    pub to_beat: Option<ScoreToBeat>,
    /// Whether the Play button will resume a game on this deal, instead of starting one.
    pub has_unfinished_game: bool,
    /// Whether the person has played this deal before, so that the game is not ranked.
    pub is_repeat: bool,
    /// Whether a table game on this deal would show the cards of today's solitaire.
    pub spoils_daily: bool,
}

/// The page that offers to start a game of solitaire.
pub fn solitaire_page(links: &Links, offer: Option<OfferedDeal>) -> Page {
    let introduction = html! {
        (cards::example_hand("AS KH", "Blackjack"))
        p { "The same deal number gives everyone the same cards." }
    };
    start_page(links, "Solitaire", offer, introduction, rules::solitaire_rules())
}

/// The page that offers to start a table game. The person can choose the bots, unless there is a score to beat.
pub fn table_page(links: &Links, offer: Option<OfferedDeal>, selected_bots: Bot) -> Page {
    let bot_fields = html! {
        @if offer.is_some_and(|offer| offer.to_beat.is_some()) {
            input type="hidden" name="bots" value=(selected_bots);
            p { "The two bots beside you are " strong { (selected_bots) } ", as they were in that game." }
        } @else {
            fieldset {
                legend { "The two bots beside you" }
                @for &bot in Bot::ALL {
                    label .choice {
                        input type="radio" name="bots" value=(bot) checked[bot == selected_bots];
                        span { strong { (bot) } small { (bot.description()) } }
                    }
                }
            }
        }
    };
    start_page(links, "Table", offer, bot_fields, rules::table_rules())
}

/// A page with the form that starts a game, beside the game's `rules`. `form_content` goes above the deal number.
fn start_page(links: &Links, title: &str, offer: Option<OfferedDeal>, form_content: Markup, rules: Markup) -> Page {
    let deal = offer.map(|offer| offer.number);
    let to_beat = offer.and_then(|offer| offer.to_beat);
    let content = html! {
        .split {
            form .panel.start method="post" action=(links.with_score(Route::StartGame, to_beat)) {
                h1 { (title) }
                @if let Some(score) = to_beat { p .challenge { "The score to beat: " strong { (score) } } }
                (form_content)
                // A score to beat belongs to one deal, so the deal cannot be changed.
                @if to_beat.is_some() {
                    input type="hidden" name="deal" value=[deal];
                } @else {
                    label {
                        "Deal number "
                        input name="deal" inputmode="numeric" pattern="[0-9]{1,16}" value=[deal] placeholder="any"
                            autocomplete="off";
                    }
                }
                @if let Some(offer) = offer { (deal_warnings(offer)) }
                button .button.primary { @if let Some(deal) = deal { "Play deal " (deal) } @else { "Play" } }
            }
            section .panel { (rules) }
        }
    };
    Page::new(title, content)
}

/// Warns if the deal has an unfinished game, has been played before, or would show the cards of today's solitaire.
fn deal_warnings(offer: OfferedDeal) -> Markup {
    html! {
        @if offer.has_unfinished_game {
            p .warning { "You have a game under way on deal " (offer.number) ", and this carries on with it." }
        }
        @if offer.is_repeat {
            p .warning { "You have played deal " (offer.number) " before, so this game is not ranked." }
        }
        @if offer.spoils_daily { p .warning { (SPOILS_DAILY) } }
    }
}
