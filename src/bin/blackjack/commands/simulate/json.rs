//! The report of a simulation as JSON, for programs to read. `docs/bots.md` describes its fields.

use blackjack::arena::{Estimate, PlayerReport, Report};
use blackjack::cards::DealNumber;
use serde_json::{Value, json};

use super::{Args, EndedSimulation};

/// The whole output of `simulate --json`: the settings, each player's results, and the differences between players.
pub(super) fn report_json(simulation: &EndedSimulation<'_>) -> Value {
    let report = &simulation.report;
    let game = match simulation.args {
        Args::Solitaire { .. } => "solitaire",
        Args::Table { .. } => "table",
    };
    let mut object = json!({ "game": game, "games": report.games(), "seed": simulation.args.common().seed });
    if let Args::Table { bots, rounds, .. } = simulation.args {
        object["bots"] = json!(bots);
        object["rounds"] = json!(rounds);
    }
    object["players"] = report.players().iter().map(player_json).collect();
    object["differences"] = differences_json(report);
    object["interrupted"] = json!(simulation.was_interrupted());
    object
}

/// One player's results as a JSON object: the mean, the share of wins, the best and worst deals, and the histogram.
fn player_json(player: &PlayerReport) -> Value {
    let result = player.result();
    let game_json = |(deal, result): (DealNumber, f64)| json!({ "deal": deal, "result": result });
    let mut object = json!({ "name": player.name(), "mean": result.mean(), "std_error": result.std_error() });
    if let Some(adjusted) = player.adjusted() {
        object["adjusted_mean"] = json!(adjusted.mean());
        object["adjusted_std_error"] = json!(adjusted.std_error());
    }
    object["interval"] = interval_json(result);
    object["win_rate"] = json!(player.win_rate());
    object["best"] = json!(player.best().map(game_json));
    object["worst"] = json!(player.worst().map(game_json));
    object["histogram"] = player.histogram().map(|bin| json!(bin)).collect();
    object
}

/// A JSON array that compares every pair of players once.
fn differences_json(report: &Report) -> Value {
    let player_count = report.players().len();
    let mut differences = Vec::new();
    for first in 0..player_count {
        for second in first + 1..player_count {
            if let Some(lead) = report.difference(first, second) {
                differences.push(difference_json(first, second, lead));
            }
        }
    }
    Value::Array(differences)
}

/// A JSON object that gives the `lead` of the player at index `first` over the player at index `second`. Its field
/// `better` is the index of the better player, or `null` if the two are too close to call.
fn difference_json(first: usize, second: usize, lead: Estimate) -> Value {
    let leader = if lead.mean() > 0.0 { first } else { second };
    json!({
        "first": first,
        "second": second,
        "mean": lead.mean(),
        "std_error": lead.std_error(),
        "interval": interval_json(lead),
        "better": lead.is_clear_of_zero().then_some(leader),
    })
}

/// The 95% confidence interval of `estimate` as the JSON array `[low, high]`, or `null` with fewer than two games.
fn interval_json(estimate: Estimate) -> Value {
    match estimate.margin() {
        Some(margin) => json!([estimate.mean() - margin, estimate.mean() + margin]),
        None => Value::Null,
    }
}
