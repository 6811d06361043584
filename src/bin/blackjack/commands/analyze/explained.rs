//! The JSON of `analyze --explain`, which adds fields to each move of the usual JSON.

use anyhow::Result;
use serde_json::{Value, json};

use blackjack::learning::advice::solitaire::Advice;
use blackjack::learning::advice::table::Judgement;
use blackjack::{coach, table};

/// The analysis of a solitaire position as JSON. Each move also gets the points that each hand can expect, a reason,
/// and its pattern of mistake.
pub fn solitaire_json(advice: &Advice) -> Result<Value> {
    let mut analysis_json = serde_json::to_value(advice.analysis())?;
    for (index, rated) in advice.analysis().moves().iter().enumerate() {
        let move_json = &mut analysis_json["moves"][index];
        move_json["hands"] = json!(advice.hand_forecasts(rated.spot()));
        move_json["reason"] = json!(advice.reason(rated.spot()));
        move_json["pattern"] = json!(advice.pattern(rated.spot()));
    }
    Ok(analysis_json)
}

/// Analyses a table position, and returns the result as JSON with a reason added to each move.
pub fn table_json(position: &table::Position) -> Result<Value> {
    let analysis = coach::table::analyze(position);
    let mut analysis_json = serde_json::to_value(&analysis)?;
    for (index, rated) in analysis.moves().iter().enumerate() {
        let reason = Judgement::of(position, &analysis, rated.choice()).reason();
        analysis_json["moves"][index]["reason"] = json!(reason);
    }
    Ok(analysis_json)
}
