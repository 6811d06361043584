//! Past games and high scores as text.

use super::look::{Look, STRONG};
use blackjack::history::scores::Scores;
use blackjack::history::{Entry, captions, ranking};
use blackjack::learning::skill::{Skill, Stretch};
use blackjack::wording::GameName;
use blackjack::wording::{self, count, signed};

/// The lines of `history`, with room for IDs of this many digits.
#[derive(Clone, Copy)]
pub struct Columns(pub usize);

impl Columns {
    pub fn heading(self, look: Look) -> String {
        look.paint(STRONG, self.row(["ID", "Last played", "Game", "Deal", "Result", "Notes"].map(String::from)))
    }

    pub fn game(self, entry: &Entry) -> String {
        let (game, date) = (&entry.summary, captions::date(entry));
        let name = game.kind.bots().map_or("solitaire".into(), |bots| format!("table {}", bots.code()));
        let deal = game.deal.number().to_string();
        self.row([entry.key.to_string(), date, name, deal, captions::result(game), captions::marks(entry).join(", ")])
    }

    fn row(self, [id, date, game, deal, result, marks]: [String; 6]) -> String {
        format!("{id:>width$} {date:<16} {game:<9} {deal:>9}  {result:<17} {marks}", width = self.0.max(3))
    }
}

/// What is lost over time, and the habits that lose it. `unreviewed` games are not in them yet.
pub fn skill(look: Look, game: GameName, skill: Option<&Skill>, unreviewed: usize) -> Vec<String> {
    let mut lines = vec![look.paint(STRONG, Skill::heading(game))];
    if let Some(skill) = skill {
        let [what, per] = skill.unit();
        lines.push(skill.in_words());
        if skill.stretches.len() > 1 {
            lines.push(format!("  Until        Games  Lost {per}"));
            lines.extend(skill.stretches.iter().map(|Stretch { until, games, lost }| {
                format!("  {until}{games:>8}{lost:>6.1} {}", "#".repeat(lost.round().min(45.0) as usize))
            }));
        }
        lines.extend(
            skill.habits.iter().map(|&(pattern, cost)| {
                format!("{cost:>5.1} {:<38} blackjack practice {pattern}", pattern.description())
            }),
        );
        if !skill.habits.is_empty() {
            lines.insert(lines.len() - skill.habits.len(), format!("What costs you most, in {what} {per}:"));
        }
    } else if unreviewed == 0 {
        lines.push(Skill::NOT_YET.into());
    }
    if unreviewed > 0 {
        lines.push(format!(
            "Not reviewed yet: {}. To take them in: blackjack review --all",
            count(unreviewed as u64, "game")
        ));
    }
    lines
}

pub fn scores(look: Look, scores: &Scores) -> Vec<String> {
    let mut lines = vec![look.paint(STRONG, "Solitaire")];
    if scores.games == 0 {
        lines.push("No ranked games yet.".into());
    } else {
        lines.push("      Score  Played                 Deal  Game".into());
        lines.extend(scores.best.iter().zip(1..).map(|(entry, rank)| {
            let (game, date) = (&entry.summary, captions::date(entry));
            format!("{rank:>4}.{:>6}  {date}  {:>9}{:>6}", game.outcome.score, game.deal.number(), entry.key)
        }));
        lines.push(format!("Average: {:.1} over {}, {} won", scores.average, count(scores.games, "game"), scores.wins));
        lines.extend(scores.trend().map(|trend| format!("Trend: {trend}")));
    }
    if scores.unfinished > 0 {
        lines.push(format!("Not counted: {}", count(scores.unfinished, "unfinished game")));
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
        let (balance, rate) = (signed(record.totals.score), wording::signed_decimal(record.chips_a_round(), 2));
        format!(
            "  {:<10}{:>7}{:>8}{:>8}{balance:>10}{rate:>9}",
            record.bots, record.totals.games, record.totals.rounds, record.totals.won
        )
    }));
    lines.push(format!("\n{}", ranking::RULE));
    lines
}
