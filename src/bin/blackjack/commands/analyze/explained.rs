//! The JSON of `analyze --explain`: the usual, with more fields in each move.

use anyhow::Result;
use blackjack::learning::advice::{self, solitaire::Advice};
use blackjack::{coach, table};
use serde_json::{Value, json};

pub fn solitaire(advice: &Advice) -> Result<Value> {
    let mut line = serde_json::to_value(advice.analysis())?;
    for (index, spot) in advice.analysis().moves().iter().map(|rated| rated.spot()).enumerate() {
        let each = &mut line["moves"][index];
        (each["hands"], each["reason"]) = (json!(advice.hands(spot)), json!(advice.reason(spot)));
        each["pattern"] = json!(advice.pattern(spot));
    }
    Ok(line)
}

pub fn table(position: &table::Position) -> Result<Value> {
    let analysis = coach::table::analyze(position);
    let mut line = serde_json::to_value(&analysis)?;
    for (index, rated) in analysis.moves().iter().enumerate() {
        line["moves"][index]["reason"] = json!(advice::table::reason_for(position, &analysis, rated.choice()));
    }
    Ok(line)
}
