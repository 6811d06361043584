//! The front page.

use maud::{Markup, html};

use super::daily::{self, DailyData};
use super::layout::Page;
use super::widgets::{DealChoice, start_solitaire_button};
use super::{rules, saving};
use crate::history::{ListEntry, captions};
use crate::learning::practice::Topic;
use crate::site::links::{GameRoute, HistoryQuery, LearnRoute, Links, Route};
use crate::wording::GameName;

/// Everything that the front page shows.
pub struct HomeData {
    pub daily: DailyData,
    /// The latest unfinished games, apart from today's.
    pub unfinished: Vec<ListEntry>,
    pub has_more_unfinished: bool,
    /// How many games the person has finished, up to [`saving::GAMES_WORTH_KEEPING`].
    pub finished_games: usize,
}

/// Draws the front page: today's deal, games to resume, links to the lessons, and the rules of both games.
pub fn page(links: &Links, data: &HomeData) -> Page {
    let all_unfinished = Route::History(HistoryQuery { unfinished_only: true, ..HistoryQuery::default() });
    let practice = Route::Learn(LearnRoute::NextExercise(Topic::Game(GameName::Solitaire)));
    let content = html! {
        (daily::section(links, &data.daily))
        (saving::backup_invitation(links, data.finished_games))
        (saving::installed_app_panel(links, data.finished_games))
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
                " · " (captions::deal_or_date(&game.summary.deal)) " · " (captions::result(&game.summary))
            }
            a .button href=(links.to(Route::Game(game.key, GameRoute::Board))) { "Resume" }
        }
    }
}
