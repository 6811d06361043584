//! One game as JSON.

use std::io::Read;
use std::marker::PhantomData;

use serde::Serialize;
use serde_json::Value;

use super::fields::{self, Fields};
use super::source::{self, Meter};
use super::{ARCHIVE_FORMAT, FileError};
use crate::cards::{Card, Deal, DealNumber};
use crate::game_name::GameName;
use crate::play::kept::KeptGame;
use crate::play::session::{Kind, RecordedMove, Replay, ReplayError, Session};
use crate::table::Bot;

const FORMAT: &str = "blackjack-record";
const VERSION: u64 = 1;

#[derive(Serialize)]
pub(super) struct WrittenRecord<'a> {
    format: &'static str,
    version: u64,
    game: GameName,
    #[serde(skip_serializing_if = "Option::is_none")]
    bots: Option<Bot>,
    deal: DealNumber,
    deck: &'a [Card],
    helped: bool,
    finished: bool,
    score: i64,
    moves: &'a [RecordedMove],
    cards: &'a [Card],
}

impl<'a> From<&'a KeptGame> for WrittenRecord<'a> {
    fn from(game: &'a KeptGame) -> Self {
        let record = game.session().record();
        Self {
            format: FORMAT,
            version: VERSION,
            game: record.kind.name(),
            bots: record.kind.bots(),
            deal: record.deal.number(),
            deck: record.deal.stack(),
            helped: game.summary().is_helped(),
            finished: record.outcome.finished,
            score: record.outcome.score,
            moves: &record.moves,
            cards: &record.cards,
        }
    }
}

/// The record on one line.
pub fn write_record(game: &KeptGame) -> String {
    serde_json::to_string(&WrittenRecord::from(game)).expect("a record is plain data")
}

/// Reads a file that holds one record, in UTF-8.
pub fn read_record(file: impl Read) -> Result<Session, FileError> {
    let fields: Fields = source::read(file, &Meter::default(), PhantomData)?;
    if fields.has_format(ARCHIVE_FORMAT) { Err(FileError::Archive) } else { replay(&fields) }
}

/// Plays a record through, refusing anything that did not happen.
pub(super) fn replay(fields: &Fields) -> Result<Session, FileError> {
    if !fields.has_format(FORMAT) {
        return Err(FileError::Field(format!("not a game record: its \"format\" should be \"{FORMAT}\"")));
    }
    fields.check_version("record", VERSION)?;
    let kind = match fields.required("game")? {
        GameName::Solitaire => Kind::Solitaire,
        GameName::Table => Kind::Table(fields.required("bots")?),
    };
    let deck = if fields.has("deck") { fields.list("deck")? } else { Vec::new() };
    let mut replay = Replay::new(kind, Deal::stacked(fields.required("deal")?, deck).map_err(ReplayError::Deck)?)?;
    fields.for_each("moves", |text| Ok(replay.push(&word(text))?))?;
    let session = replay.finish(&fields.list("cards")?)?;

    let outcome = session.record().outcome;
    let (finished, score, _): (bool, i64, bool) =
        (fields.required("finished")?, fields.required("score")?, fields.required("helped")?);
    if finished != outcome.finished {
        Err(FileError::Field(format!("\"finished\" is {finished}, but the moves say otherwise")))
    } else if score != outcome.score {
        Err(FileError::Field(format!("\"score\" is {score}, but the moves give {}", outcome.score)))
    } else {
        Ok(session)
    }
}

/// A move's JSON as the word that a person would type.
fn word(text: &str) -> String {
    match fields::value(text) {
        Ok(Value::String(word)) => word,
        Ok(other) => other.to_string(),
        Err(_) => text.to_owned(),
    }
}
