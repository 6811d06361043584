//! Past games, high scores and the trend.

use maud::{Markup, html};

use super::chart::{self, Lines};
use super::parts::figure;
use super::{Page, saving, skill};
use crate::history::scores::Scores;
use crate::history::{Entry, captions, ranking};
use crate::site::links::{GameRoute, Links, Listing, Route};
use crate::wording::GameName;
use crate::wording::{self, capitalized, count, signed};

/// How many games a page lists.
pub const PAGE: usize = 25;
/// How many games the trend's average runs over.
const WINDOW: usize = 10;

pub struct History {
    /// `None` when storage cannot be read.
    pub scores: Option<Scores>,
    pub skills: [skill::SkillPanel; 2],
    /// This may hold one more than a page, which shows that there are older ones.
    pub games: Vec<Entry>,
    pub listing: Listing,
    pub unsaved: usize,
}

pub fn page(links: &Links, history: &History) -> Page {
    let (games, skip) = (&history.games, history.listing.skip);
    let at = |skip| links.to(Route::History(Listing { skip, ..history.listing }));
    let content = html! {
        header .title { h1 { "History" } span { (ranking::RULE) } }
        @if let Some(scores) = &history.scores {
            .split { (trend(scores)) (records(links, scores)) }
            @for standing in &history.skills { (skill::panel(links, standing)) }
        }
        section .panel {
            h2 { "Games" }
            (filters(links, history.listing))
            @if history.scores.is_none() { p { "Only games that are not saved can be listed, for the reason at the top of the page." } }
            @if !games.is_empty() { (list(links, games)) }
            @else if skip > 0 { p { "There are no games this far back. " a href=(at(0)) { "See the latest." } } }
            @else if history.listing != Listing::default() { p { "There are no such games." } }
            @else if history.scores.is_some() { p { "None yet. " a href=(links.to(Route::Home)) { "Play one." } } }
            p .links {
                @if skip > 0 && !games.is_empty() { a href=(at(skip.saturating_sub(PAGE))) { "Newer" } }
                @if games.len() > PAGE { a href=(at(skip.saturating_add(PAGE))) { "Older" } }
            }
        }
        (moving(links, history))
    };
    Page::new("History", content)
}

fn filters(links: &Links, shown: Listing) -> Markup {
    let shown = Listing { skip: 0, ..shown };
    let choice = |id: &str, label: &str, listing: Listing, chosen: bool| {
        html! { a .button id={ "show-" (id) } href=(links.to(Route::History(listing))) data-swap aria-current=[chosen.then_some("true")] { (label) } }
    };
    let games = [("both", None), ("solitaire", Some(GameName::Solitaire)), ("table", Some(GameName::Table))];
    html! {
        nav .filters aria-label="Games to list" {
            @for (name, game) in games { (choice(name, &capitalized(name), Listing { game, ..shown }, game == shown.game)) }
            (choice("unfinished", "Unfinished only", Listing { unfinished: !shown.unfinished, ..shown }, shown.unfinished))
        }
    }
}

fn moving(links: &Links, history: &History) -> Markup {
    html! {
        @if history.scores.is_some() {
            section .panel {
                h2 { "Back up, or change computers" }
                @if let Some(caution) = saving::caution(&links.hosting) { p .warning { (caution) } }
                p { "An export is one file with every game. Importing it adds the games that are not here, and removes none." }
                .actions {
                    a .button href=(links.to(Route::Export { unsaved: false })) download { "Export all games" }
                    label .button {
                        "Import a file"
                        input #import .visually-hidden type="file" accept=".json,application/json" data-upload=(links.to(Route::Import));
                    }
                }
            }
        } @else if history.unsaved > 0 {
            .actions {
                a .button href=(links.to(Route::Export { unsaved: true })) download { "Export " (count(history.unsaved as u64, "unsaved game")) }
            }
        }
    }
}

fn trend(scores: &Scores) -> Markup {
    let each: Vec<_> = scores.recent.iter().map(|&score| score as f64).collect();
    let running = chart::running_mean(&each, WINDOW);
    html! {
        section .panel {
            h2 { "Solitaire" }
            .figures.small {
                (figure(scores.games, "ranked"))
                (figure(scores.wins, "won"))
                @if scores.games > 0 { (figure(format!("{:.1}", scores.average), "average")) }
                @if scores.unfinished > 0 { (figure(scores.unfinished, "unfinished")) }
                (figure(scores.streak, "day streak"))
            }
            @if each.len() < 2 { p { "The trend appears after two ranked games." } } @else {
                @let (first, series) = (scores.games as usize + 1 - each.len(), [(format!("Average of {WINDOW}"), running), ("Score".into(), each)]);
                (chart::lines(&Lines { description: "Your latest solitaire scores", along: "game", first, series: &series }, &[]))
            }
            @if let Some(trend) = scores.trend() { p { (capitalized(trend)) "." } }
        }
    }
}

fn records(links: &Links, scores: &Scores) -> Markup {
    html! {
        section .panel {
            h2 { "High scores in solitaire" }
            @if scores.best.is_empty() { p { "No ranked games yet." } }
            @else { ol .best {
                @for game in &scores.best { li { a href=(links.to(Route::Game(game.key, GameRoute::Board))) { strong { (game.summary.outcome.score) } " " small { (captions::date(game)) } } } }
            } }
            h2 { "At the table" }
            @if scores.table.is_empty() { p { "No ranked games yet." } } @else {
                table {
                    thead { tr { th { "Bots" } @for heading in ["Rounds", "Won", "Balance", "A round"] { th .number { (heading) } } } }
                    @for record in &scores.table {
                        tr {
                            th scope="row" { (record.bots) }
                            td .number { (record.totals.rounds) }
                            td .number { (record.totals.won) }
                            td .number { (signed(record.totals.score)) }
                            td .number { (wording::signed_decimal(record.chips_a_round(), 1)) }
                        }
                    }
                }
            }
        }
    }
}

fn list(links: &Links, games: &[Entry]) -> Markup {
    html! {
        ul .games {
            @for entry in games.iter().take(PAGE) {
                @let (game, link) = (&entry.summary, |part| links.to(Route::Game(entry.key, part)));
                li {
                    p {
                        a href=(link(GameRoute::Board)) { (capitalized(game.kind.name())) @if let Some(bots) = game.kind.bots() { ", " (bots) } }
                        " " small { "Last played " (captions::date(entry)) }
                    }
                    p { (captions::result(game)) " " small { "deal " (game.deal.number()) @for mark in captions::marks(entry) { ", " (mark) } } }
                    p .links {
                        @if !game.outcome.finished { a href=(link(GameRoute::Board)) { "Resume" } }
                        @if game.has_decisions() { a href=(link(GameRoute::Review(None))) { "Review" } }
                    }
                }
            }
        }
    }
}
