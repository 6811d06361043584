//! The report of a simulation as text, for people to read.

use blackjack::arena::{Estimate, PlayerReport, Report};
use blackjack::solitaire::WINNING_SCORE;
use blackjack::text::escape;
use blackjack::wording::count;

use super::{Args, EndedSimulation, SimulationArgs};

/// A histogram is made coarser until its results span fewer bars than this.
const MAX_BARS: i64 = 14;
/// The length of the longest bar of a histogram, in characters.
const MAX_BAR_LENGTH: f64 = 40.0;

/// The parts of the report's wording that differ between the two games.
struct ReportWording {
    title: String,
    /// The unit of a mean result.
    unit: &'static str,
    /// The words that follow the percentage of wins.
    after_win_rate: String,
    /// The number of decimals in the result of a single game.
    decimals: usize,
    /// The subcommand, with its flags, by which a person can play the same game.
    play_command: String,
}

impl ReportWording {
    /// The wording for the game that `args` simulates.
    fn for_game(args: &Args) -> Self {
        match *args {
            Args::Solitaire { .. } => Self {
                title: "Solitaire".into(),
                unit: "points a game",
                after_win_rate: format!("of games score {WINNING_SCORE} or more"),
                decimals: 0,
                play_command: "solitaire".into(),
            },
            Args::Table { bots, rounds, .. } => Self {
                title: format!("Table, {} a game beside {bots} bots", count(rounds, "round")),
                unit: "chips a round",
                after_win_rate: "of rounds".into(),
                decimals: 2,
                play_command: format!("table --bots {bots}"),
            },
        }
    }
}

/// The lines of the whole text report: a title, each player's results, the comparisons, and the time taken.
pub(super) fn report_lines(simulation: &EndedSimulation<'_>) -> Vec<String> {
    let games = simulation.report.games();
    if games == 0 {
        return vec!["Interrupted before any game had finished.".into()];
    }
    let wording = ReportWording::for_game(simulation.args);
    let args = simulation.args.common();
    let first_deal = args.seed.get();
    let last_deal = first_deal + games - 1;

    let mut lines = vec![format!("{}: {}, deals {first_deal} to {last_deal}", wording.title, count(games, "game"))];
    for player in simulation.report.players() {
        lines.push(String::new());
        lines.extend(player_lines(player, &wording));
        lines.extend(histogram_lines(player, games));
    }
    lines.extend(comparison_lines(&simulation.report, wording.unit));
    lines.push(String::new());
    lines.push(format!(
        "Took {:.3}s. Play any deal yourself with: blackjack {} --deal N",
        simulation.elapsed.as_secs_f64(),
        wording.play_command
    ));
    if simulation.was_interrupted() {
        lines.push(format!("Interrupted. To play the rest, use {}", flags_to_continue(args, games)));
    }
    lines
}

/// The command-line flags that play the remaining games of a simulation that was interrupted after `games_finished`.
fn flags_to_continue(args: &SimulationArgs, games_finished: u64) -> String {
    let next_deal = args.seed.get() + games_finished;
    let games_left = args.games - games_finished;
    let append = if args.csv.is_some() { " --append" } else { "" };
    format!("--seed {next_deal} --games {games_left}{append}")
}

/// Formats a mean with its unit and its 95% interval, such as `31.500 points a game (95% interval 31.000 to 32.000)`.
fn format_estimate(estimate: Estimate, unit: &str) -> String {
    let mean = estimate.mean();
    match estimate.margin() {
        Some(margin) => format!("{mean:.3} {unit} (95% interval {:.3} to {:.3})", mean - margin, mean + margin),
        None => format!("{mean:.3} {unit} (one game gives no interval)"),
    }
}

/// The lines of the report that give one player's name, mean result, share of wins, and best and worst deals.
fn player_lines(player: &PlayerReport, wording: &ReportWording) -> Vec<String> {
    let row = |label: &str, value: String| format!("  {label:<10}{value}");
    let mut lines = vec![escape(player.name()), row("mean", format_estimate(player.result(), wording.unit))];
    if let Some(adjusted) = player.adjusted() {
        lines.push(row("adjusted", format_estimate(adjusted, wording.unit)));
    }
    lines.push(row("wins", format!("{:.1}% {}", 100.0 * player.win_rate(), wording.after_win_rate)));
    for (label, game) in [("best", player.best()), ("worst", player.worst())] {
        if let Some((deal, result)) = game {
            lines.push(row(label, format!("{result:.decimals$} on deal {deal}", decimals = wording.decimals)));
        }
    }
    lines
}

/// Draws a histogram of a player's results. Each line has a range of results, the percentage of all the games that
/// fell in that range, and a bar of `#` signs.
fn histogram_lines(player: &PlayerReport, total_games: u64) -> Vec<String> {
    let results = || player.histogram().map(|(result, _)| result);
    let Some(lowest) = results().min() else { return Vec::new() };
    let highest = results().max().unwrap_or(lowest);
    let step = results_per_bar(highest - lowest);
    // Every bar starts at a multiple of the step.
    let first_start = lowest.div_euclid(step) * step;
    let bar_index = |result: i64| ((result - first_start) / step) as usize;

    let mut games_by_bar = vec![0; bar_index(highest) + 1];
    for (result, games) in player.histogram() {
        games_by_bar[bar_index(result)] += games;
    }
    let games_in_longest_bar = games_by_bar.iter().copied().max().unwrap_or(1);

    let mut lines = Vec::new();
    for (index, games) in games_by_bar.into_iter().enumerate() {
        let start = first_start + index as i64 * step;
        let end = start + step;
        let percent = 100.0 * games as f64 / total_games as f64;
        let length = (games as f64 / games_in_longest_bar as f64 * MAX_BAR_LENGTH).round() as usize;
        let line = format!("  {start:>4} to <{end:<4}{percent:>6.1}% {}", "#".repeat(length));
        lines.push(line.trim_end().to_owned());
    }
    lines
}

/// How wide a range of results each bar of a histogram covers, when the highest result is `spread` above the lowest.
/// This is the smallest round number that does not give too many bars.
fn results_per_bar(spread: i64) -> i64 {
    const ROUND_STEPS: [i64; 4] = [1, 2, 5, 10];
    const WIDEST_STEP: i64 = 20;
    ROUND_STEPS.into_iter().find(|step| spread / step < MAX_BARS).unwrap_or(WIDEST_STEP)
}

/// Ranks the players by their mean results, and returns the lines that compare each player with the next best: whether
/// it is clearly better, and by how much.
fn comparison_lines(report: &Report, unit: &str) -> Vec<String> {
    let players = report.players();
    let mean_of = |index: usize| players[index].adjusted().unwrap_or(players[index].result()).mean();
    let mut best_first: Vec<_> = (0..players.len()).collect();
    best_first.sort_by(|&a, &b| mean_of(b).total_cmp(&mean_of(a)));

    let mut lines = Vec::new();
    for pair in best_first.windows(2) {
        let Some(lead) = report.difference(pair[0], pair[1]) else { continue };
        let better = escape(players[pair[0]].name());
        let worse = escape(players[pair[1]].name());
        lines.push(String::new());
        if lead.is_clear_of_zero() {
            lines.push(format!("{better} is better than {worse}."));
        } else {
            lines.push(format!("{better} and {worse} are too close to call."));
        }
        lines.push(format!("  paired difference  {}", format_estimate(lead, unit)));
    }
    lines
}
