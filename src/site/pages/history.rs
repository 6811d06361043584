//! The history page: past games, high scores and the trend.

use maud::{Markup, html};

use super::chart::{self, LineChart, Series};
use super::layout::Page;
use super::saving;
use super::skill::{self, SkillPanel};
use super::widgets::statistic;
use crate::history::scores::Scores;
use crate::history::{ListEntry, captions, ranking};
use crate::site::links::{DeleteScope, ExportScope, GameRoute, HistoryQuery, Links, Route};
use crate::wording::{self, GameName, capitalized, count, signed};

pub const GAMES_PER_PAGE: usize = 25;
/// How many games the trend's running average covers.
const GAMES_IN_AVERAGE: usize = 10;

/// Everything that the history page shows.
pub struct HistoryData {
    /// The person's scores, or `None` if the storage cannot be read.
    pub scores: Option<Scores>,
    pub skills: Vec<SkillPanel>,
    /// The games to list. One game more than [`GAMES_PER_PAGE`] means that there is an older page.
    pub games: Vec<ListEntry>,
    pub query: HistoryQuery,
    pub unsaved_games: usize,
}

/// Draws the history page: scores, skill, the list of games, and export and import.
pub fn page(links: &Links, data: &HistoryData) -> Page {
    let content = html! {
        header .title { h1 { "History" } span { (ranking::RULE) } }
        @if let Some(scores) = &data.scores {
            .split { (trend_panel(scores)) (high_scores_panel(links, scores)) }
            @for panel in &data.skills { (skill::panel(links, panel)) }
        }
        (games_panel(links, data))
        (export_and_import(links, data))
    };
    Page::new("History", content)
}

/// The panel with one page of past games, the filters above it, and links to the newer and older pages.
fn games_panel(links: &Links, data: &HistoryData) -> Markup {
    let games = &data.games;
    let skip = data.query.skip;
    let page_address = |skip| links.to(Route::History(HistoryQuery { skip, ..data.query }));
    html! {
        section .panel {
            h2 { "Games" }
            (filter_buttons(links, data.query))
            @if data.scores.is_none() {
                p { "Only games that are not saved can be listed, for the reason at the top of the page." }
            }
            @if !games.is_empty() {
                ul .games { @for entry in games.iter().take(GAMES_PER_PAGE) { (game_list_item(links, entry)) } }
            } @else if skip > 0 {
                p { "There are no games this far back. " a href=(page_address(0)) { "See the latest." } }
            } @else if data.query != HistoryQuery::default() {
                p { "There are no such games." }
            } @else if data.scores.is_some() {
                p { "None yet. " a href=(links.to(Route::Home)) { "Play one." } }
            }
            p .links {
                @if skip > 0 && !games.is_empty() {
                    a href=(page_address(skip.saturating_sub(GAMES_PER_PAGE))) { "Newer" }
                }
                @if games.len() > GAMES_PER_PAGE {
                    a href=(page_address(skip.saturating_add(GAMES_PER_PAGE))) { "Older" }
                }
            }
        }
    }
}

/// The buttons that choose which games the history lists. Each leads to the first page of its list.
fn filter_buttons(links: &Links, current: HistoryQuery) -> Markup {
    let current = HistoryQuery { skip: 0, ..current };
    let button = |id: &str, label: &str, query: HistoryQuery, is_selected: bool| {
        html! {
            a .button id={ "show-" (id) } href=(links.to(Route::History(query))) data-swap
                aria-current=[is_selected.then_some("true")] { (label) }
        }
    };
    let games = [("both", None), ("solitaire", Some(GameName::Solitaire)), ("table", Some(GameName::Table))];
    let toggled = HistoryQuery { unfinished_only: !current.unfinished_only, ..current };
    html! {
        nav .filters aria-label="Games to list" {
            @for (name, game) in games {
                (button(name, &capitalized(name), HistoryQuery { game, ..current }, game == current.game))
            }
            (button("unfinished", "Unfinished only", toggled, current.unfinished_only))
        }
    }
}

/// One game in the history's list: its kind, date, result and deal, with links to resume, review or delete it.
fn game_list_item(links: &Links, entry: &ListEntry) -> Markup {
    let game = &entry.summary;
    let address = |route| links.to(Route::Game(entry.key, route));
    html! {
        li {
            p {
                a href=(address(GameRoute::Board)) {
                    (capitalized(game.kind.name()))
                    @if let Some(bots) = game.kind.bots() { ", " (bots) }
                }
                " " small { "Last played " (captions::date(entry)) }
            }
            p {
                (captions::result(game)) " "
                small { "deal " (game.deal.number()) @for mark in captions::marks(entry) { ", " (mark) } }
            }
            p .links {
                @if !game.outcome.finished { a href=(address(GameRoute::Board)) { "Resume" } }
                @if game.has_decisions() { a href=(address(GameRoute::Review(None))) { "Review" } }
                a href=(links.to(Route::AskToDelete(DeleteScope::Game(entry.key)))) { "Delete" }
            }
        }
    }
}

/// The buttons to export and import games. If the storage cannot be read, only unsaved games can be exported.
fn export_and_import(links: &Links, data: &HistoryData) -> Markup {
    html! {
        @if data.scores.is_some() {
            section .panel {
                h2 { "Back up, or change computers" }
                @if let Some(warning) = saving::browser_storage_warning(&links.hosting) { p .warning { (warning) } }
                p {
                    "An export is one file with every game, your practice and your lessons. \
                     Importing it adds what is not here yet."
                }
                .actions {
                    a .button href=(links.to(Route::Export(ExportScope::AllGames))) download { "Export all games" }
                    label .button {
                        "Import a file"
                        input #import .visually-hidden type="file" accept=".json,application/json"
                            data-upload=(links.to(Route::Import));
                    }
                }
                p .links { a href=(links.to(Route::AskToDelete(DeleteScope::Everything))) { "Delete everything" } }
            }
        } @else if data.unsaved_games > 0 {
            .actions {
                a .button href=(links.to(Route::Export(ExportScope::UnsavedGames))) download {
                    "Export " (count(data.unsaved_games as u64, "unsaved game"))
                }
            }
        }
    }
}

/// The panel with the person's solitaire statistics and a chart of their latest scores.
fn trend_panel(scores: &Scores) -> Markup {
    html! {
        section .panel {
            h2 { "Solitaire" }
            .figures.small {
                (statistic(scores.games, "ranked"))
                (statistic(scores.wins, "won"))
                @if scores.games > 0 { (statistic(format!("{:.1}", scores.average), "average")) }
                @if scores.unfinished > 0 { (statistic(scores.unfinished, "unfinished")) }
                (statistic(scores.streak, "day streak"))
            }
            @if scores.recent.len() < 2 {
                p { "The trend appears after two ranked games." }
            } @else {
                (recent_scores_chart(scores))
            }
            @if let Some(trend) = scores.trend() { p { (capitalized(trend)) "." } }
        }
    }
}

/// A line chart of the latest ranked solitaire scores and their running average.
fn recent_scores_chart(scores: &Scores) -> Markup {
    let recent: Vec<_> = scores.recent.iter().map(|&score| score as f64).collect();
    let first_game = scores.games as usize + 1 - recent.len();
    let series = [
        Series {
            name: format!("Average of {GAMES_IN_AVERAGE}"),
            values: chart::running_mean(&recent, GAMES_IN_AVERAGE),
        },
        Series { name: "Score".into(), values: recent },
    ];
    LineChart { description: "Your latest solitaire scores", x_unit: "game", first_x: first_game, series: &series }
        .render(&[])
}

/// The panel with the best solitaire games, and the totals at the table beside each kind of bot.
fn high_scores_panel(links: &Links, scores: &Scores) -> Markup {
    html! {
        section .panel {
            h2 { "High scores in solitaire" }
            @if scores.best.is_empty() {
                p { "No ranked games yet." }
            } @else {
                ol .best {
                    @for game in &scores.best {
                        li {
                            a href=(links.to(Route::Game(game.key, GameRoute::Board))) {
                                strong { (game.summary.outcome.score) } " " small { (captions::date(game)) }
                            }
                        }
                    }
                }
            }
            h2 { "At the table" }
            @if scores.table.is_empty() {
                p { "No ranked games yet." }
            } @else {
                table {
                    thead {
                        tr {
                            th { "Bots" }
                            @for heading in ["Rounds", "Won", "Balance", "A round"] { th .number { (heading) } }
                        }
                    }
                    @for record in &scores.table {
                        tr {
                            th scope="row" { (record.bots) }
                            td .number { (record.totals.rounds) }
                            td .number { (record.totals.won) }
                            td .number { (signed(record.totals.score)) }
                            td .number { (wording::signed_decimal(record.chips_per_round(), 1)) }
                        }
                    }
                }
            }
        }
    }
}
