//! Phrases about kept games.

use jiff::civil::Date;

use super::ranking;
use super::session::{Kind, Outcome};
use super::summary::{Entry, Summary};
use crate::cards::Deal;
use crate::wording::{count, signed};

/// A warning before a table game on today's deal.
pub const SPOILS_DAILY: &str =
    "This table deals the cards of today's solitaire, in the same order. Play that first, or you will have seen them.";

/// As in `deal 7`, or `stacked deck, deal 7`.
pub fn deal(deal: &Deal) -> String {
    format!("{}deal {}", if deal.stack().is_empty() { "" } else { "stacked deck, " }, deal.number())
}

/// As in `2026-12-25 09:30`.
pub fn date(entry: &Entry) -> String {
    let time = entry.played;
    format!("{} {:02}:{:02}", time.date(), time.hour(), time.minute())
}

/// As in `Friday, 25 December`. `strftime` would add 8 KB to the static site's download.
pub fn day(date: Date) -> String {
    const MONTHS: [&str; 12] = [
        "January",
        "February",
        "March",
        "April",
        "May",
        "June",
        "July",
        "August",
        "September",
        "October",
        "November",
        "December",
    ];
    format!("{:?}, {} {}", date.weekday(), date.day(), MONTHS[date.month() as usize - 1])
}

/// As in `47 points` and `+30 in 5 rounds`.
pub fn result(game: &Summary) -> String {
    let Outcome { finished, score, rounds, .. } = game.outcome;
    match game.kind {
        Kind::Solitaire if !finished => format!("{} placed", count(game.moves as u64, "card")),
        Kind::Solitaire => count(score, "point"),
        Kind::Table(_) if rounds == 0 => "no rounds".into(),
        Kind::Table(_) => balance_over(score, rounds),
    }
}

/// As in `+30 in 5 rounds`.
pub fn balance_over(balance: i64, rounds: impl Into<i128>) -> String {
    format!("{} in {}", signed(balance), count(rounds, "round"))
}

/// What sets a game apart, as in `daily` and `helped`.
pub fn marks(entry: &Entry) -> Vec<&'static str> {
    let game = &entry.summary;
    let marks = [
        (!game.outcome.finished, "unfinished"),
        (game.marks.daily, "daily"),
        (game.is_helped(), "helped"),
        (game.is_stacked(), "stacked"),
        (game.marks.repeat, "repeat"),
        (!entry.saved, "not saved"),
    ];
    marks.into_iter().filter_map(|(applies, mark)| applies.then_some(mark)).collect()
}

/// What a game's first help does to its ranking.
pub fn cost_of_help(game: &Summary) -> String {
    match ranking::ranked_rounds(game) {
        _ if !ranking::help_unranks(game) => "This game is not ranked in any case.".into(),
        0 => "A helped game is not ranked.".into(),
        1 => "The round already settled stays in your scores, but later ones are not ranked.".into(),
        rounds => format!("The {rounds} rounds already settled stay in your scores, but later ones are not ranked."),
    }
}

/// A line to pass on about a finished game.
pub fn share(game: &Summary) -> String {
    let name = game.kind.bots().map_or("Solitaire".into(), |bots| format!("Table ({bots} bots)"));
    let help = if game.is_helped() { ", with help" } else { "" };
    let repeat = if game.marks.repeat { ", not at the first try" } else { "" };
    format!("Blackjack {name}, {}: {}{help}{repeat}", deal(&game.deal), result(game))
}

/// The command that deals the same cards on any computer; `None` for a stacked deck.
pub fn command(game: &Summary) -> Option<String> {
    let bots = game.kind.bots().map(|bots| format!(" --bots {bots}")).unwrap_or_default();
    (!game.is_stacked()).then(|| format!("blackjack {} --deal {}{bots}", game.kind.name(), game.deal.number()))
}
