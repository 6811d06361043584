//! Phrases about saved games, which the terminal and the site share.

use jiff::civil::Date;

use super::session::{GameKind, Outcome};
use super::store::Snapshot;
use super::summary::{GameId, ListEntry, Summary};
use super::{deals, ranking};
use crate::cards::Deal;
use crate::wording::{count, signed};

/// A warning before a table game on today's deal.
pub const SPOILS_DAILY: &str =
    "This table deals the cards of a daily solitaire, in the same order. Play that first, or you will have seen them.";

/// Names a deal, as in `deal 7` or `stacked deck, deal 7`.
pub fn deal(deal: &Deal) -> String {
    format!("{}deal {}", if deal.stack().is_empty() { "" } else { "stacked deck, " }, deal.number())
}

/// The local time of the latest move, as in `2026-12-25 09:30`.
pub fn date(entry: &ListEntry) -> String {
    let time = entry.played;
    format!("{} {:02}:{:02}", time.date(), time.hour(), time.minute())
}

/// Names a deal as [`deal`] does, but a daily deal by its date, as in `daily of 25 December 2026`.
pub fn deal_or_date(named_deal: &Deal) -> String {
    match deals::day_of(named_deal) {
        Some(day) => format!("daily of {} {}", day_and_month(day), day.year()),
        None => deal(named_deal),
    }
}

/// Names a day, as in `Friday, 25 December`.
pub fn day(date: Date) -> String {
    format!("{:?}, {}", date.weekday(), day_and_month(date))
}

/// A date as in `25 December`. Using `strftime` would add 8 KB to the static site's download.
fn day_and_month(date: Date) -> String {
    const MONTHS: &str = "January February March April May June July August September October November December";
    format!("{} {}", date.day(), MONTHS.split(' ').nth(date.month() as usize - 1).unwrap_or_default())
}

/// How a game stands or ended, as in `47 points` or `+30 in 5 rounds`.
pub fn result(game: &Summary) -> String {
    let Outcome { finished, score, rounds, .. } = game.outcome;
    match game.kind {
        GameKind::Solitaire if !finished => format!("{} placed", count(game.moves as u64, "card")),
        GameKind::Solitaire => count(score, "point"),
        GameKind::Table(_) if rounds == 0 => "no rounds".into(),
        GameKind::Table(_) => format!("{} in {}", signed(score), count(rounds, "round")),
    }
}

/// The labels that a list shows beside a game, such as `daily` and `helped`.
pub fn marks(entry: &ListEntry) -> Vec<&'static str> {
    let game = &entry.summary;
    let marks = [
        (!game.outcome.finished, "unfinished"),
        (game.marks.daily, "daily"),
        (game.is_helped(), "helped"),
        (game.is_stacked(), "stacked"),
        (game.marks.repeat, "repeat"),
        (!entry.saved, "not saved"),
    ];
    marks.into_iter().filter(|(applies, _)| *applies).map(|(_, mark)| mark).collect()
}

/// The warning before one game is deleted.
pub fn before_deleting(entry: &ListEntry) -> String {
    let game = &entry.summary;
    let description =
        format!("{}, {}, {}, last played {}", game.kind.name(), deal(&game.deal), result(game), date(entry));
    format!("This deletes one game ({description}). Only a backup can bring it back.")
}

/// Tells the person that an export has left out these `damaged` games, and what to do about them.
pub fn left_out_of_export(damaged: &[GameId]) -> String {
    let games = count(damaged.len() as u64, "damaged game");
    let first = damaged.first().unwrap_or(&0);
    format!(
        "The export left out {games}. The first damaged game has ID {first}. \
         To repair a damaged game, import a backup that has it. Otherwise delete it."
    )
}

/// The warning before everything is deleted.
pub const BEFORE_DELETING_EVERYTHING: &str =
    "This deletes all your games, scores, practice and completed lessons. Only a backup can bring them back.";

/// A sentence that tells the person what asking for help would do to this game's ranking.
pub fn cost_of_help(snapshot: &Snapshot) -> String {
    let game = &snapshot.summary;
    if !snapshot.saved {
        return "This game is not being saved, so it is not in your scores.".into();
    }
    if !ranking::help_unranks(game) {
        return "This game is not ranked in any case.".into();
    }
    match ranking::ranked_rounds(game) {
        0 => "A helped game is not ranked.".into(),
        1 => "The round already settled stays in your scores, but later ones are not ranked.".into(),
        rounds => format!("The {rounds} rounds already settled stay in your scores, but later ones are not ranked."),
    }
}

/// One line about a finished game, for the person to send to friends.
pub fn share(game: &Summary, deal_name: &str) -> String {
    let name = game.kind.bots().map_or("Solitaire".into(), |bots| format!("Table ({bots} bots)"));
    let help = if game.is_helped() { ", with help" } else { "" };
    let repeat = if game.marks.repeat { ", not at the first try" } else { "" };
    format!("Blackjack {name}, {deal_name}: {}{help}{repeat}", result(game))
}

/// The command that deals the same cards on any computer. A game with a stacked deck has none.
pub fn command(game: &Summary) -> Option<String> {
    let bots = game.kind.bots().map(|bots| format!(" --bots {bots}")).unwrap_or_default();
    (!game.is_stacked()).then(|| format!("blackjack {} --deal {}{bots}", game.kind.name(), game.deal.number()))
}
