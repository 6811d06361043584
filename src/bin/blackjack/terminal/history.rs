//! Past games and high scores as text.

use super::look::{Look, STRONG};
use crate::history::{Entry, Scores};
use crate::wording::{count, signed};

pub fn games(look: Look, entries: &[Entry]) -> Vec<String> {
    if entries.is_empty() {
        return vec!["No games yet. Start one with: blackjack solitaire".into()];
    }
    let row = |[id, date, game, deal, result, marks]: [String; 6]| {
        format!("{id:>3} {date:<16} {game:<9} {deal:>9}  {result:<17} {marks}")
    };
    let mut lines =
        vec![look.paint(STRONG, row(["ID", "Started", "Game", "Deal", "Result", "Notes"].map(String::from)))];
    lines.extend(entries.iter().map(|entry| {
        let game = entry.kind.bots().map_or("solitaire".into(), |bots| format!("table {}", bots.code()));
        row([entry.id.to_string(), entry.date(), game, entry.deal.to_string(), entry.result(), entry.marks()])
    }));
    lines
}

pub fn scores(look: Look, scores: &Scores) -> Vec<String> {
    let mut lines = vec![look.paint(STRONG, "Solitaire")];
    if scores.games == 0 {
        lines.push("No ranked games yet.".into());
    } else {
        lines.push("      Score  Played                 Deal  Game".into());
        lines.extend(scores.best.iter().zip(1..).map(|(entry, rank)| {
            format!("{rank:>4}.{:>6}  {}  {:>9}{:>6}", entry.outcome.score, entry.date(), entry.deal, entry.id)
        }));
        lines.push(format!("Average: {:.1} over {}, {} won", scores.average, count(scores.games, "game"), scores.wins));
        lines.extend(scores.trend().map(|trend| format!("Trend: {trend}")));
    }
    lines.push(format!("Daily streak: {}", count(scores.streak, "day")));
    lines.extend([String::new(), look.paint(STRONG, "Table")]);
    lines.push(
        if scores.table.is_empty() {
            "No ranked games yet."
        } else {
            "  Bots        Games  Rounds     Won   Balance  A round"
        }
        .into(),
    );
    lines.extend(scores.table.iter().map(|record| {
        let (balance, rate) = (signed(record.chips), record.chips_a_round());
        format!(
            "  {:<10}{:>7}{:>8}{:>8}{balance:>10}{rate:>+9.2}",
            record.bots, record.games, record.rounds, record.won
        )
    }));
    lines.push("\nGames with help, stacked decks and deals played before are not ranked.".into());
    lines
}
