//! A game as a JSON file, in the format that `docs/history.md` describes.

use std::io::Read;

use anyhow::{Context, Result, bail, ensure};
use blackjack::cards::{Card, Deal, DealNumber};
use blackjack::table::Bot;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Kind, Record, Session, Step};
use crate::input::{self, MEBIBYTE};
use crate::json;

const FORMAT: &str = "blackjack-record";
const VERSION: u64 = 1;
/// Room for over half a million rounds.
const MAX_SIZE: u64 = 64 * MEBIBYTE;

#[derive(Serialize, Deserialize)]
pub struct Portable {
    format: String,
    version: u64,
    game: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    bots: Option<Bot>,
    deal: DealNumber,
    #[serde(default)]
    deck: Vec<Card>,
    helped: bool,
    finished: bool,
    score: i64,
    moves: Vec<Value>,
    cards: Vec<Card>,
}

pub fn write(record: &Record) -> Portable {
    let as_json = |step: &Step| step.to_string().parse::<u8>().map_or_else(|_| step.to_string().into(), Value::from);
    Portable {
        format: FORMAT.into(),
        version: VERSION,
        game: record.kind.name().into(),
        bots: record.kind.bots(),
        deal: record.deal.number(),
        deck: record.deal.stack().to_vec(),
        helped: record.helped,
        finished: record.outcome.finished,
        score: record.outcome.score,
        moves: record.moves.iter().map(as_json).collect(),
        cards: record.cards.clone(),
    }
}

/// Reads a record and plays it through, refusing anything that did not happen.
pub fn read(source: impl Read) -> Result<Session> {
    let value = json::parse(input::read_all(source, MAX_SIZE)?.trim_end_matches(['\u{1a}', '\0']))?;
    ensure!(value["format"] == FORMAT, "not a game record: its \"format\" should be \"{FORMAT}\"");
    match value["version"].as_u64() {
        Some(VERSION) => {}
        Some(newer) if newer > VERSION => bail!("the record has format version {newer}: update blackjack to read it"),
        _ => bail!("the record's \"version\" should be {VERSION}"),
    }
    let file: Portable = json::read(value)?;
    let kind = match file.game.as_str() {
        "solitaire" => Kind::Solitaire,
        "table" => Kind::Table(file.bots.context("a table record needs \"bots\"")?),
        _ => bail!("\"game\" should be \"solitaire\" or \"table\""),
    };
    let words = file.moves.iter().map(|step| step.as_str().map_or_else(|| step.to_string(), str::to_owned));
    let mut session = Session::replay(kind, Deal::stacked(file.deal, file.deck)?, words, &file.cards)?;
    let outcome = session.record().outcome;
    ensure!(file.finished == outcome.finished, "\"finished\" is {}, but the moves say otherwise", file.finished);
    ensure!(file.score == outcome.score, "\"score\" is {}, but the moves give {}", file.score, outcome.score);
    session.set_help(file.helped, false);
    Ok(session)
}
