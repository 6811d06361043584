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

pub const GAMES_PER_PAGE: usize = 8;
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
        header .title { h1 { "History" } }
        @if let Some(scores) = &data.scores { (headline_figures(scores)) }
        (games_panel(links, data))
        // These parts start closed, so that the page is short on a phone.
        @if let Some(scores) = &data.scores {
            details #scores .panel {
                summary { h2 { "High scores and trend" } }
                .split { (trend(scores)) (high_scores(links, scores)) }
                p .aside { (ranking::RULE) }
            }
            details #progress .panel {
                summary { h2 { "Am I improving?" } }
                @for panel in &data.skills { (skill::panel(links, panel)) }
            }
        }
        (export_and_import(links, data))
    };
    Page::new("History", content)
}

/// The panel with one page of past games, the filters above it, and links to the newer and older pages.
fn games_panel(links: &Links, data: &HistoryData) -> Markup {
    let games = &data.games;
    let skip = data.query.skip;
    let page_address = |skip| links.to(Route::History(HistoryQuery { skip, ..data.query }));
    let page_button = |id: &str, label: &str, target: Option<usize>| {
        html! {
            a .button id=(id) href=(page_address(target.unwrap_or(skip))) data-swap
                aria-disabled=[target.is_none().then_some("true")] { (label) }
        }
    };
    html! {
        section .panel {
            // These buttons are above the list, so that they stay in their place whatever the list holds.
            .pager {
                h2 { "Games" }
                (page_button("newer", "Newer", (skip > 0).then(|| skip.saturating_sub(GAMES_PER_PAGE))))
                (page_button("older", "Older", (games.len() > GAMES_PER_PAGE).then(|| skip.saturating_add(GAMES_PER_PAGE))))
            }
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
            (button("unfinished", "Unfinished", toggled, current.unfinished_only))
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
                " · " (captions::result(game)) " "
                small {
                    (captions::deal_or_date(&game.deal))
                    @for mark in captions::marks(entry).into_iter().filter(|&mark| mark != "daily") { ", " (mark) }
                    @if let Some(challenge) = &game.marks.challenge { ", to beat: " (challenge) }
                    " · " (captions::date(entry))
                }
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

/// The person's solitaire statistics in one row.
fn headline_figures(scores: &Scores) -> Markup {
    html! {
        section .panel aria-label="Solitaire" {
            .figures.small {
                (statistic(scores.games, "ranked"))
                (statistic(scores.wins, "won"))
                @if scores.games > 0 { (statistic(format!("{:.1}", scores.average), "average")) }
                (statistic(scores.streak, "day streak"))
                (statistic(scores.longest_streak, "longest"))
            }
        }
    }
}

/// A chart of the person's latest solitaire scores, and a sentence on their trend.
fn trend(scores: &Scores) -> Markup {
    html! {
        .part {
            h3 { "Your latest solitaire scores" }
            @if scores.unfinished > 0 { p { "Not counted: " (count(scores.unfinished, "unfinished game")) "." } }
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

/// The best solitaire games, and the totals and the best game at the table beside each kind of bot.
fn high_scores(links: &Links, scores: &Scores) -> Markup {
    html! {
        .part {
            h3 { "High scores in solitaire" }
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
            h3 { "At the table" }
            @if scores.table.is_empty() {
                p { "No ranked games yet." }
            } @else {
                table {
                    thead {
                        tr {
                            th { "Bots" }
                            @for heading in ["Rounds", "Won", "Balance", "A round", "Best game"] { th .number { (heading) } }
                        }
                    }
                    @for record in &scores.table {
                        tr {
                            th scope="row" { (record.bots) }
                            td .number { (record.totals.rounds) }
                            td .number { (record.totals.won) }
                            td .number { (signed(record.totals.score)) }
                            td .number { (wording::signed_decimal(record.chips_per_round(), 1)) }
                            td .number {
                                @if let Some(game) = &record.best {
                                    a href=(links.to(Route::Game(game.key, GameRoute::Board))) { (signed(game.summary.outcome.score)) }
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}
