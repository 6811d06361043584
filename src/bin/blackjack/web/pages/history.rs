//! Past games, high scores and the trend.

use maud::{Markup, html};

use super::{chart, figure, frame, not_saving};
use crate::history::{Entry, Scores};
use crate::wording::{capitalized, signed};

/// How many games a page lists.
pub const PAGE: u32 = 25;
/// How many games the trend's average runs over.
const WINDOW: usize = 10;

pub fn none(trouble: Option<String>) -> Markup {
    frame(
        "History",
        trouble.map(not_saving),
        html! {
            section .panel.narrow { h1 { "History" } p { "Games are not being saved, so there is no history to show." } }
        },
    )
}

/// `games` may hold one more than a page, which shows that there are older ones.
pub fn page(scores: &Scores, games: &[Entry], skip: u32) -> Markup {
    frame(
        "History",
        None,
        html! {
            header .title { h1 { "History" } span { "Games with help, stacked decks and repeated deals are not ranked" } }
            .split.even { (trend(scores)) (records(scores)) }
            section .panel {
                h2 { "Games" }
                @if games.is_empty() { p { "None yet. " a href="/" { "Play one." } } } @else { (list(games)) }
                p .links {
                    @if skip > 0 { a href={ "/history?skip=" (skip.saturating_sub(PAGE)) } { "Newer" } }
                    @if games.len() > PAGE as usize { a href={ "/history?skip=" (skip.saturating_add(PAGE)) } { "Older" } }
                }
            }
        },
    )
}

fn trend(scores: &Scores) -> Markup {
    let each: Vec<_> = scores.recent.iter().map(|&score| score as f64).collect();
    let windows = (1..=each.len()).map(|end| &each[end.saturating_sub(WINDOW)..end]);
    let running = windows.map(|window| window.iter().sum::<f64>() / window.len() as f64).collect();
    html! {
        section .panel {
            h2 { "Solitaire" }
            .figures.small {
                (figure(scores.games, "ranked"))
                (figure(scores.wins, "won"))
                (figure(format!("{:.1}", scores.average), "average"))
                (figure(scores.streak, "day streak"))
            }
            @if each.len() < 2 { p { "The trend appears after two ranked games." } } @else {
                (chart::lines("Your latest solitaire scores", "game", scores.games as usize + 1 - each.len(), &[(format!("Average of {WINDOW}"), running), ("Score".into(), each.clone())]))
            }
            @if let Some(trend) = scores.trend() { p { (capitalized(trend)) "." } }
        }
    }
}

fn records(scores: &Scores) -> Markup {
    html! {
        section .panel {
            h2 { "High scores" }
            @if scores.best.is_empty() { p { "No ranked games yet." } }
            ol .best {
                @for game in &scores.best { li { a href={ "/games/" (game.id) } { strong { (game.outcome.score) } " " small { (game.date()) } } } }
            }
            h2 { "At the table" }
            @if scores.table.is_empty() { p { "No ranked games yet." } } @else {
                table {
                    thead { tr { th { "Bots" } @for heading in ["Rounds", "Won", "Chips", "A round"] { th .number { (heading) } } } }
                    @for record in &scores.table {
                        tr {
                            th scope="row" { (record.bots) }
                            td .number { (record.rounds) }
                            td .number { (record.won) }
                            td .number { (signed(record.chips)) }
                            td .number { (format!("{:+.1}", record.chips_a_round())) }
                        }
                    }
                }
            }
        }
    }
}

fn list(games: &[Entry]) -> Markup {
    html! {
        table {
            thead { tr { th { "Game" } th .wide { "Deal" } th { "Result" } th { span .unseen { "Actions" } } } }
            @for game in games.iter().take(PAGE as usize) {
                tr {
                    td {
                        a href={ "/games/" (game.id) } { (capitalized(game.kind.name())) @if let Some(bots) = game.kind.bots() { ", " (bots) } }
                        small { (game.date()) }
                    }
                    td .wide { (game.deal) }
                    td { (game.result()) small { (game.marks()) } }
                    td .number {
                        @if game.outcome.finished { a href={ "/games/" (game.id) "/review" } { "Review" } } @else { a href={ "/games/" (game.id) } { "Resume" } }
                    }
                }
            }
        }
    }
}
