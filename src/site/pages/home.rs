//! The front page.

use jiff::civil::Date;
use maud::{Markup, html};

use super::parts::solitaire_button;
use super::{Page, cards, rules, saving};
use crate::history::Entry;
use crate::history::captions;
use crate::learning::practice::Topic;
use crate::site::links::{GameRoute, LearnRoute, Links, Listing, Route};
use crate::wording::GameName;
use crate::wording::count;

pub struct Home {
    pub today: Date,
    /// The first try at today's deal.
    pub daily: Option<Entry>,
    /// The latest other games that can be carried on, and whether there are more.
    pub unfinished: Vec<Entry>,
    pub more: bool,
    pub streak: u32,
}

pub fn page(links: &Links, home: &Home) -> Page {
    let content = html! {
        section .felt.hero { (daily(links, home)) (cards::fan("KS 2D 3C 5H AS", "Five cards, and exactly 21")) }
        @for game in &home.unfinished {
            section .panel.resume {
                p {
                    strong { "Unfinished " (game.summary.kind.name()) " game" }
                    " · " (captions::deal(&game.summary.deal)) " · " (captions::result(&game.summary))
                }
                a .button href=(links.to(Route::Game(game.key, GameRoute::Board))) { "Resume" }
            }
        }
        @if home.more { p .links { a href=(links.to(Route::History(Listing { unfinished: true, ..Listing::default() }))) { "More unfinished games" } } }
        section .panel.invitation {
            p { strong { "Get better" } " · short lessons for both games, and practice on your own mistakes" }
            .actions {
                a .button href=(links.to(Route::Learn(LearnRoute::Lessons))) { "Lessons" }
                a .button href=(links.to(Route::Learn(LearnRoute::Practice(Topic::Game(GameName::Solitaire))))) { "Practise" }
            }
        }
        .split {
            section .panel.game { (rules::solitaire()) (solitaire_button(links, "Play solitaire", "button primary", false)) }
            section .panel.game { (rules::table()) a .button.primary href=(links.to(Route::OfferTable(None, None))) { "Play at the table" } }
        }
        @if let Some(caution) = saving::caution(&links.hosting) {
            p .aside { (caution) " " a href=(links.to(Route::History(Listing::default()))) { "Export from History." } }
        }
    };
    Page::new("Play", content)
}

fn daily(links: &Links, home: &Home) -> Markup {
    let button = |game: &Entry, label| html! { a .button.primary href=(links.to(Route::Game(game.key, GameRoute::Board))) { (label) } };
    html! {
        div {
            p .date { (captions::day(home.today)) }
            h1 { "Today’s deal" }
            @match &home.daily {
                Some(game) if game.summary.outcome.finished => {
                    p { "You scored " strong { (captions::result(&game.summary)) } ". A new deal comes at midnight." }
                    (button(game, "See your game"))
                }
                game => {
                    p { "One game of solitaire, with the same cards for everyone." }
                    (solitaire_button(links, if game.is_some() { "Carry on with today’s deal" } else { "Play today’s deal" }, "button primary", true))
                }
            }
            @if home.streak > 0 { span .streak { "Streak: " (count(home.streak, "day")) } }
        }
    }
}
