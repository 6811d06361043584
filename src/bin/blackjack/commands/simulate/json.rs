//! A run's report for programs.

use blackjack::arena::{Estimate, PlayerReport};
use blackjack::cards::DealNumber;
use serde_json::{Value, json};

use super::{Args, Finished};

pub(super) fn report(run: &Finished<'_>) -> Value {
    let (players, game) = (run.report.players(), if let Args::Table { .. } = run.args { "table" } else { "solitaire" });
    let mut report = json!({ "game": game, "games": run.report.games(), "seed": run.args.common().seed });
    if let Args::Table { bots, rounds, .. } = run.args {
        (report["bots"], report["rounds"]) = (json!(bots), json!(rounds));
    }
    report["players"] = players.iter().map(player).collect();
    let pairs = (0..players.len()).flat_map(|first| (first + 1..players.len()).map(move |second| (first, second)));
    report["differences"] = pairs.filter_map(|(a, b)| Some(difference(a, b, run.report.difference(a, b)?))).collect();
    report["interrupted"] = json!(run.interrupted());
    report
}

fn player(player: &PlayerReport) -> Value {
    let result = player.result();
    let game = |(deal, result): (DealNumber, f64)| json!({ "deal": deal, "result": result });
    let mut report = json!({ "name": player.name(), "mean": result.mean(), "std_error": result.std_error() });
    if let Some(adjusted) = player.adjusted() {
        (report["adjusted_mean"], report["adjusted_std_error"]) = (json!(adjusted.mean()), json!(adjusted.std_error()));
    }
    report["interval"] = interval(result);
    report["win_rate"] = json!(player.win_rate());
    (report["best"], report["worst"]) = (json!(player.best().map(game)), json!(player.worst().map(game)));
    report["histogram"] = player.histogram().map(|bin| json!(bin)).collect();
    report
}

fn difference(first: usize, second: usize, lead: Estimate) -> Value {
    let better = lead.is_clear_of_zero().then_some(if lead.mean() > 0.0 { first } else { second });
    json!({
        "first": first, "second": second, "mean": lead.mean(), "std_error": lead.std_error(),
        "interval": interval(lead), "better": better,
    })
}

fn interval(estimate: Estimate) -> Value {
    json!(estimate.margin().map(|margin| [estimate.mean() - margin, estimate.mean() + margin]))
}
