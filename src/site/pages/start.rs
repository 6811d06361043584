//! The pages that offer to start a game.
//!
//! A link only leads to such a page, and the game starts with a button. So neither another site nor a browser's
//! prefetch can use up the one ranked try at a deal.

use maud::{Markup, html};

use super::layout::Page;
use super::{cards, rules};
use crate::cards::DealNumber;
use crate::history::{Challenge, ChallengeError, GameKind, captions, deals};
use crate::site::links::{Links, Route};
use crate::table::Bot;
use crate::wording::capitalized;

/// The deal that a link names, and what the person should know before playing it.
pub struct OfferedDeal {
    pub number: DealNumber,
    pub challenge: Option<Challenge>,
    /// Why the link's challenge cannot be used, if it has a wrong one.
    pub link_error: Option<ChallengeError>,
    /// Whether the Play button will resume a game on this deal, instead of starting one.
    pub has_unfinished_game: bool,
    /// Whether the person has played this deal before, so that the game is not ranked.
    pub is_repeat: bool,
    /// Whether a table game on this deal would show the cards of a daily solitaire.
    pub spoils_daily: bool,
}

/// A page with the form that starts a game of this kind, beside the game's rules.
pub fn page(links: &Links, kind: GameKind, offer: Option<&OfferedDeal>) -> Page {
    let title = capitalized(kind.name());
    let deal = offer.map(|offer| offer.number);
    let challenge = offer.and_then(|offer| offer.challenge.as_ref());
    let page_without_fields =
        if kind == GameKind::Solitaire { Route::SolitaireStartPage(None) } else { Route::TableStartPage(None, None) };
    let content = html! {
        .split {
            form .panel.start method="post" action=(links.with_challenge(Route::StartGame, challenge)) {
                h1 { (title) }
                @if let Some(error) = offer.and_then(|offer| offer.link_error) {
                    p #link-error .warning role="alert" {
                        "This link has been cut short or changed: " (error) ". \
                         Ask your friend to send it again, or play the deal without a score to beat."
                    }
                }
                @if let Some(challenge) = challenge { (describe_challenge(challenge)) }
                @match kind.bots() {
                    None => {
                        (cards::example_hand("AS KH", "Blackjack"))
                        p { "The same deal number gives everyone the same cards." }
                    }
                    Some(bots) => (bot_fields(bots, challenge.is_some())),
                }
                // A challenge belongs to one deal, so the deal cannot be changed.
                @if challenge.is_some() {
                    input type="hidden" name="deal" value=[deal];
                } @else {
                    label {
                        "Deal number "
                        input name="deal" inputmode="numeric" pattern="[0-9]{1,16}" value=[deal] placeholder="any"
                            autocomplete="off";
                    }
                }
                // When a field changes, the script asks for this page again, and replaces this part.
                #offer .bare data-address=(links.to(page_without_fields)) { (button_and_warnings(offer)) }
            }
            section .panel { @if kind == GameKind::Solitaire { (rules::solitaire_rules()) } @else { (rules::table_rules()) } }
        }
    };
    Page::new(&title, content)
}

/// Gives the score to beat, and says whether the link proves it.
fn describe_challenge(challenge: &Challenge) -> Markup {
    html! {
        p .challenge { "The score to beat: " strong { (challenge) } }
        p .aside {
            @if challenge.has_moves() {
                "Your friend’s moves prove this score. You will see their game when yours is over."
            } @else {
                "This link has only the score, and no moves that prove it."
            }
        }
    }
}

/// The choice of bots, with `selected_bots` chosen. A challenge fixes the bots.
fn bot_fields(selected_bots: Bot, is_fixed: bool) -> Markup {
    html! {
        @if is_fixed {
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
    }
}

/// The Play button, and a warning if the deal has an unfinished game, has been played before, or would show the cards
/// of a daily solitaire. The warnings come last, so that the button stays in its place when they change.
fn button_and_warnings(offer: Option<&OfferedDeal>) -> Markup {
    let Some(offer) = offer else { return html! { button .button.primary { "Play" } } };
    let deal = offer.number.into();
    let article = if deals::day_of(&deal).is_some() { "the " } else { "" };
    let name = format!("{article}{}", captions::deal_or_date(&deal));
    html! {
        button .button.primary { "Play " (name) }
        @if offer.has_unfinished_game {
            p .warning { "You have a game under way on " (name) ", and this continues it." }
        }
        @if offer.is_repeat { p .warning { "You have played " (name) " before, so this game is not ranked." } }
        @if offer.spoils_daily { p .warning { (captions::SPOILS_DAILY) } }
    }
}
