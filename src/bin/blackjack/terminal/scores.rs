//! The text that `scores` prints: high scores, and what the player's mistakes cost.

use blackjack::history::scores::Scores;
use blackjack::history::{captions, ranking};
use blackjack::learning::skill::{Period, Skill};
use blackjack::wording::{GameName, count, signed, signed_decimal};

use super::lessons;
use super::look::{Look, STRONG};

/// The longest bar of `#` signs in the chart of losses.
const MAX_BAR_LENGTH: f64 = 45.0;

/// The lines that show the solitaire high scores, the results at the table, and the rule for which games are ranked.
pub fn score_lines(look: Look, scores: &Scores) -> Vec<String> {
    let mut lines = vec![look.paint(STRONG, "Solitaire")];
    lines.extend(solitaire_score_lines(scores));
    lines.extend([String::new(), look.paint(STRONG, "Table")]);
    lines.extend(table_score_lines(scores));
    lines.push(format!("\n{}", ranking::RULE));
    lines
}

/// The lines that show the best solitaire games, the average and its trend, the unfinished games and the daily streak.
fn solitaire_score_lines(scores: &Scores) -> Vec<String> {
    let mut lines = Vec::new();
    if scores.games == 0 {
        lines.push("No ranked games yet.".into());
    } else {
        lines.push("      Score  Played                 Deal  Game".into());
        for (rank, entry) in (1..).zip(&scores.best) {
            let score = entry.summary.outcome.score;
            let date = captions::date(entry);
            let deal = entry.summary.deal.number();
            lines.push(format!("{rank:>4}.{score:>6}  {date}  {deal:>9}{:>6}", entry.key));
        }
        lines.push(format!("Average: {:.1} over {}, {} won", scores.average, count(scores.games, "game"), scores.wins));
        if let Some(trend) = scores.trend() {
            lines.push(format!("Trend: {trend}"));
        }
    }
    if scores.unfinished > 0 {
        lines.push(format!("Not counted: {}", count(scores.unfinished, "unfinished game")));
    }
    let longest = (scores.longest_streak > scores.streak).then(|| format!(" (longest: {})", scores.longest_streak));
    lines.push(format!("Daily streak: {}{}", count(scores.streak, "day"), longest.unwrap_or_default()));
    lines
}

/// The lines that show the player's totals in ranked table games, with one line for each kind of bot.
fn table_score_lines(scores: &Scores) -> Vec<String> {
    if scores.table.is_empty() {
        return vec!["No ranked games yet.".into()];
    }
    let mut lines = vec!["  Bots        Games  Rounds     Won   Balance  A round".into()];
    for record in &scores.table {
        let totals = &record.totals;
        let balance = signed(totals.score);
        let chips_per_round = signed_decimal(record.chips_per_round(), 2);
        lines.push(format!(
            "  {:<10}{:>7}{:>8}{:>8}{balance:>10}{chips_per_round:>9}",
            record.bots, totals.games, totals.rounds, totals.won
        ));
    }
    lines
}

/// The lines that show what the player's mistakes cost in one kind of game. If some games are `unreviewed`, and so
/// are not in the figures, a last line says how many.
pub fn skill_lines(look: Look, game: GameName, skill: Option<&Skill>, unreviewed: usize) -> Vec<String> {
    let mut lines = vec![look.paint(STRONG, Skill::heading(game))];
    if let Some(skill) = skill {
        lines.extend(losses_and_habits(skill));
    } else if unreviewed == 0 {
        lines.push(Skill::NO_GAMES_MESSAGE.into());
    }
    if unreviewed > 0 {
        let games = count(unreviewed as u64, "game");
        lines.push(format!("Not reviewed yet: {games}. To review them: blackjack review --all"));
    }
    lines
}

/// The lines that show what the player loses by mistakes, a bar chart of that over time, and the costliest habits.
fn losses_and_habits(skill: &Skill) -> Vec<String> {
    let [unit, per_period] = skill.unit();
    let mut lines = vec![skill.trend(), skill.describe()];
    if skill.periods.len() > 1 {
        lines.push(format!("  Until        Games  Lost {per_period}"));
        for Period { until, games, lost } in &skill.periods {
            let bar = "#".repeat(lost.round().min(MAX_BAR_LENGTH) as usize);
            lines.push(format!("  {until}{games:>8}{lost:>6.1} {bar}"));
        }
    }
    if !skill.habits.is_empty() {
        lines.push(format!("What costs you most, in {unit} {per_period}:"));
        for &(pattern, cost) in &skill.habits {
            lines.push(format!("{cost:>5.1} {} ({})", pattern.description(), pattern.rule()));
        }
    }
    lines.push(skill.next_step());
    if let Some((pattern, _)) = skill.habits.first() {
        lines.push(format!("  The lesson: {}", lessons::command_for(pattern.rule())));
        lines.push(format!("  Exercises:  blackjack practice {pattern}"));
    }
    lines
}
