//! A record: one game as JSON.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use super::error::FileError;
use super::header::{Header, RECORD};
use super::input::check_game_size;
use crate::cards::{Card, Deal, DealNumber};
use crate::history::saved_game::SavedGame;
use crate::history::session::{GameKind, RecordedMove, Replay, ReplayError, Session};
use crate::table::Bot;
use crate::text::json;
use crate::wording::GameName;

/// No move needs this many bytes of JSON.
const MAX_MOVE_LENGTH: usize = 1024;

/// The fields of a record after its header. For writing, `Moves` is a list of moves. For reading it is the list's JSON
/// text, so that a long list takes no extra memory.
#[derive(Serialize, Deserialize)]
struct Fields<Moves> {
    game: GameName,
    #[serde(skip_serializing_if = "Option::is_none")]
    bots: Option<Bot>,
    #[serde(deserialize_with = "json::whole_number")]
    deal: DealNumber,
    deck: Option<Vec<Card>>,
    helped: bool,
    finished: bool,
    #[serde(deserialize_with = "json::whole_number")]
    score: i64,
    moves: Moves,
    cards: Vec<Card>,
}

/// A whole record, ready to be written.
#[derive(Serialize)]
pub(super) struct RecordJson<'a> {
    #[serde(flatten)]
    header: Header,
    #[serde(flatten)]
    fields: Fields<&'a [RecordedMove]>,
}

impl<'a> From<&'a SavedGame> for RecordJson<'a> {
    fn from(game: &'a SavedGame) -> Self {
        let record = game.session().record();
        let fields = Fields {
            game: record.kind.name(),
            bots: record.kind.bots(),
            deal: record.deal.number(),
            deck: Some(record.deal.stack().to_vec()),
            helped: game.summary().is_helped(),
            finished: record.outcome.finished,
            score: record.outcome.score,
            moves: record.moves.as_slice(),
            cards: record.cards.clone(),
        };
        Self { header: Header::of(RECORD), fields }
    }
}

/// The game's record, as one line of JSON.
pub fn write_record(game: &SavedGame) -> String {
    serde_json::to_string(&RecordJson::from(game)).expect("a record is plain data")
}

/// A record whose moves really give its cards and its score.
pub(super) struct CheckedRecord {
    pub(super) session: Session,
    pub(super) helped: bool,
}

/// Reads a record and replays it. The error names the first thing in it that cannot have happened.
pub(super) fn read_and_replay(text: &RawValue) -> Result<CheckedRecord, FileError> {
    check_game_size(text.get().as_bytes())?;
    json::read_raw::<Header>(text)?.check(RECORD)?;
    let fields: Fields<&RawValue> = json::read_raw(text)?;
    let kind = match (fields.game, fields.bots) {
        (GameName::Solitaire, _) => GameKind::Solitaire,
        (GameName::Table, Some(bots)) => GameKind::Table(bots),
        (GameName::Table, None) => return Err(FileError::missing_field("bots")),
    };
    let deal = Deal::stacked(fields.deal, fields.deck.unwrap_or_default()).map_err(ReplayError::Deck)?;
    let mut replay = Replay::new(kind, deal)?;
    for item in split_moves(fields.moves)? {
        replay.push(&move_as_word(item))?;
    }
    let session = replay.finish(&fields.cards)?;

    let outcome = session.record().outcome;
    if fields.finished != outcome.finished {
        Err(FileError::Field(format!("\"finished\" is {}, but that does not match the moves", fields.finished)))
    } else if fields.score != outcome.score {
        Err(FileError::Field(format!("\"score\" is {}, but the moves give {}", fields.score, outcome.score)))
    } else {
        Ok(CheckedRecord { session, helped: fields.helped })
    }
}

/// The JSON text of each move in a list. No move has a comma in it, so the list can be split at its commas.
fn split_moves(list: &RawValue) -> Result<impl Iterator<Item = &str>, FileError> {
    let inside = list.get().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let inside = inside.ok_or_else(|| FileError::Field("\"moves\" should be a list".into()))?;
    Ok(inside.trim().split_terminator(',').map(str::trim))
}

/// Turns a move's JSON into the word that a person would type: `"hit"` gives `hit`, and `12.0` gives `12`.
fn move_as_word(item: &str) -> String {
    if item.len() > MAX_MOVE_LENGTH {
        return item.to_owned();
    }
    match json::parse(item) {
        Ok(Value::String(word)) => word,
        Ok(other) => other.to_string(),
        Err(_) => item.to_owned(),
    }
}
