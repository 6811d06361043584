//! The front page.

use jiff::civil::Date;
use maud::{Markup, html};

use super::layout::Page;
use super::widgets::{DealChoice, start_solitaire_button};
use super::{cards, rules, saving};
use crate::history::{ListEntry, captions};
use crate::learning::practice::Topic;
use crate::site::links::{GameRoute, HistoryQuery, LearnRoute, Links, Route};
use crate::wording::{GameName, count};

/// Everything that the front page shows.
pub struct HomeData {
    pub today: Date,
    /// The person's first game on today's deal.
    pub daily_game: Option<ListEntry>,
    /// The latest unfinished games, apart from `daily_game`.
    pub unfinished: Vec<ListEntry>,
    pub has_more_unfinished: bool,
    /// On how many days in a row the person has finished the day's deal.
    pub streak: u32,
}

/// Draws the front page: today's deal, games to resume, links to the lessons, and the rules of both games.
pub fn page(links: &Links, data: &HomeData) -> Page {
    let all_unfinished = Route::History(HistoryQuery { unfinished_only: true, ..HistoryQuery::default() });
    let practice = Route::Learn(LearnRoute::NextExercise(Topic::Game(GameName::Solitaire)));
    let content = html! {
        section .felt.hero {
            (todays_deal(links, data))
            (cards::example_hand("KS 2D 3C 5H AS", "Five cards, and exactly 21"))
        }
        @for game in &data.unfinished { (resume_panel(links, game)) }
        @if data.has_more_unfinished { p .links { a href=(links.to(all_unfinished)) { "More unfinished games" } } }
        section .panel.invitation {
            p { strong { "Get better" } " · short lessons for both games, and practice on your own mistakes" }
            .actions {
                a .button href=(links.to(Route::Learn(LearnRoute::Lessons))) { "Lessons" }
                a .button href=(links.to(practice)) { "Practise" }
            }
        }
        .split {
            section .panel.game {
                (rules::solitaire_rules())
                (start_solitaire_button(links, "Play solitaire", "button primary", DealChoice::Random))
            }
            section .panel.game {
                (rules::table_rules())
                a .button.primary href=(links.to(Route::TableStartPage(None, None))) { "Play at the table" }
            }
        }
        @if let Some(warning) = saving::browser_storage_warning(&links.hosting) {
            p .aside {
                (warning) " " a href=(links.to(Route::History(HistoryQuery::default()))) { "Export from History." }
            }
        }
    };
    Page::new("Play", content)
}

/// A panel that describes an unfinished game, with a button to resume it.
fn resume_panel(links: &Links, game: &ListEntry) -> Markup {
    html! {
        section .panel.resume {
            p {
                strong { "Unfinished " (game.summary.kind.name()) " game" }
                " · " (captions::deal(&game.summary.deal)) " · " (captions::result(&game.summary))
            }
            a .button href=(links.to(Route::Game(game.key, GameRoute::Board))) { "Resume" }
        }
    }
}

/// The front page's part about today's deal: a button to play it, or the score once it is finished, and the streak.
fn todays_deal(links: &Links, data: &HomeData) -> Markup {
    let play_label = if data.daily_game.is_some() { "Carry on with today’s deal" } else { "Play today’s deal" };
    html! {
        div {
            p .date { (captions::day(data.today)) }
            h1 { "Today’s deal" }
            @match &data.daily_game {
                Some(game) if game.summary.outcome.finished => {
                    p { "You scored " strong { (captions::result(&game.summary)) } ". A new deal comes at midnight." }
                    a .button.primary href=(links.to(Route::Game(game.key, GameRoute::Board))) { "See your game" }
                }
                _ => {
                    p { "One game of solitaire, with the same cards for everyone." }
                    (start_solitaire_button(links, play_label, "button primary", DealChoice::Daily))
                }
            }
            @if data.streak > 0 { span .streak { "Streak: " (count(data.streak, "day")) } }
        }
    }
}
