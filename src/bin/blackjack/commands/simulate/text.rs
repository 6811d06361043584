//! A run's report for people.

use blackjack::arena::{Estimate, PlayerReport, Report};
use blackjack::solitaire::WINNING_SCORE;

use super::{Args, Finished};
use blackjack::text::escape;
use blackjack::wording::count;

const MOST_BARS: i64 = 14;
const LONGEST_BAR: f64 = 40.0;

/// The words that differ between the games.
struct Terms {
    title: String,
    unit: &'static str,
    wins: String,
    decimals: usize,
    replay: String,
}

impl Terms {
    fn of(args: &Args) -> Self {
        match *args {
            Args::Solitaire { .. } => Self {
                title: "Solitaire".into(),
                unit: "points a game",
                wins: format!("of games score {WINNING_SCORE} or more"),
                decimals: 0,
                replay: "solitaire".into(),
            },
            Args::Table { bots, rounds, .. } => Self {
                title: format!("Table, {} a game beside {bots} bots", count(rounds, "round")),
                unit: "chips a round",
                wins: "of rounds".into(),
                decimals: 2,
                replay: format!("table --bots {bots}"),
            },
        }
    }
}

pub(super) fn report(run: &Finished<'_>) -> Vec<String> {
    let (terms, args, games) = (Terms::of(run.args), run.args.common(), run.report.games());
    if games == 0 {
        return vec!["Interrupted before any game had finished.".into()];
    }
    let (first, next) = (args.seed.get(), args.seed.get() + games);
    let mut lines = vec![format!("{}: {}, deals {first} to {}", terms.title, count(games, "game"), next - 1)];
    for each in run.report.players() {
        lines.extend(player(each, &terms));
        lines.extend(histogram(each, games));
    }
    lines.extend(verdicts(&run.report, &terms));
    lines.push(String::new());
    lines.push(format!(
        "Took {:.3}s. Play any deal yourself with: blackjack {} --deal N",
        run.elapsed.as_secs_f64(),
        terms.replay
    ));
    if run.interrupted() {
        let mut flags = format!("--seed {next} --games {}", args.games - games);
        if args.csv.is_some() {
            flags += " --append";
        }
        lines.push(format!("Interrupted. To play the rest, use {flags}"));
    }
    lines
}

fn with_interval(estimate: Estimate, unit: &str) -> String {
    let mean = estimate.mean();
    match estimate.margin() {
        Some(margin) => format!("{mean:.3} {unit} (95% interval {:.3} to {:.3})", mean - margin, mean + margin),
        None => format!("{mean:.3} {unit} (one game gives no interval)"),
    }
}

fn player(player: &PlayerReport, terms: &Terms) -> Vec<String> {
    let mut lines = vec![
        String::new(),
        escape(player.name()),
        format!("  mean      {}", with_interval(player.result(), terms.unit)),
    ];
    lines.extend(player.adjusted().map(|adjusted| format!("  adjusted  {}", with_interval(adjusted, terms.unit))));
    lines.push(format!("  wins      {:.1}% {}", 100.0 * player.win_rate(), terms.wins));
    for (label, game) in [("best", player.best()), ("worst", player.worst())] {
        lines.extend(game.map(|(deal, result)| format!("  {label:<10}{result:.*} on deal {deal}", terms.decimals)));
    }
    lines
}

fn histogram(player: &PlayerReport, games: u64) -> Vec<String> {
    let bins: Vec<_> = player.histogram().collect();
    let (Some(&(lowest, _)), Some(&(highest, _))) = (bins.first(), bins.last()) else { return Vec::new() };
    let width = [1, 2, 5, 10].into_iter().find(|width| (highest - lowest) / width < MOST_BARS).unwrap_or(20);
    let games_in = |bar| bins.iter().filter(|bin| bin.0.div_euclid(width) == bar).map(|bin| bin.1).sum::<u64>() as f64;
    let bars = lowest.div_euclid(width)..=highest.div_euclid(width);
    let tallest = bars.clone().map(games_in).fold(0.0, f64::max);
    let line = |bar: i64| {
        let drawn = "#".repeat((games_in(bar) / tallest * LONGEST_BAR).round() as usize);
        let share = 100.0 * games_in(bar) / games as f64;
        format!("  {:>4} to <{:<4}{share:>6.1}% {drawn}", bar * width, (bar + 1) * width).trim_end().to_owned()
    };
    bars.map(line).collect()
}

/// Each player against the next best.
fn verdicts(report: &Report, terms: &Terms) -> Vec<String> {
    let players = report.players();
    let strength = |&index: &usize| players[index].adjusted().unwrap_or(players[index].result()).mean();
    let mut ranking: Vec<_> = (0..players.len()).collect();
    ranking.sort_by(|a, b| strength(b).total_cmp(&strength(a)));
    let mut lines = Vec::new();
    for pair in ranking.windows(2) {
        let Some(lead) = report.difference(pair[0], pair[1]) else { continue };
        let (better, worse) = (escape(players[pair[0]].name()), escape(players[pair[1]].name()));
        lines.push(if lead.is_clear_of_zero() {
            format!("\n{better} is better than {worse}.")
        } else {
            format!("\n{better} and {worse} are too close to call.")
        });
        lines.push(format!("  paired difference  {}", with_interval(lead, terms.unit)));
    }
    lines
}
