//! An archive: any number of games as JSON, each with its dates and marks, and the person's practice.

use jiff::Timestamp;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::error::FileError;
use super::header::ARCHIVE;
use super::record::{self, RecordJson};
use crate::history::saved_game::{LoggedGame, SavedGame};
use crate::history::storage::{Drill, Practice};
use crate::history::summary::{GameId, Help, Marks, in_microseconds};
use crate::text::json;

/// One game of an archive. In the file, the fields of all four parts are in one object.
#[derive(Serialize)]
struct ArchivedGame<'a> {
    #[serde(flatten)]
    record: RecordJson<'a>,
    #[serde(flatten)]
    dates: Dates,
    #[serde(flatten)]
    marks: Marks,
    #[serde(flatten)]
    help: HelpDetails,
}

#[derive(Serialize, Deserialize)]
struct Dates {
    #[serde(default, deserialize_with = "json::timestamp")]
    started: Option<Timestamp>,
    #[serde(default, deserialize_with = "json::timestamp")]
    played: Option<Timestamp>,
}

#[derive(Serialize, Deserialize)]
struct HelpDetails {
    #[serde(default)]
    coached: bool,
    /// How many rounds of a table game were settled before the first help.
    #[serde(default, deserialize_with = "json::whole_number", skip_serializing_if = "Option::is_none")]
    unaided_rounds: Option<usize>,
}

/// Writes one JSON document with a game on each line. A file that is cut short anywhere is not valid JSON.
pub struct ArchiveWriter {
    /// The text that has been written and not yet taken.
    pending: String,
    has_games: bool,
}

impl ArchiveWriter {
    pub fn new() -> Self {
        let pending = format!(r#"{{"format":"{}","version":{},"games":["#, ARCHIVE.name, ARCHIVE.version);
        Self { pending, has_games: false }
    }

    pub fn push(&mut self, game: &SavedGame) {
        let summary = game.summary();
        let rounds_before_help = summary.help.map(|help| help.before.rounds).filter(|&rounds| rounds > 0);
        let archived = ArchivedGame {
            record: game.into(),
            dates: Dates { started: Some(summary.started), played: Some(summary.played) },
            marks: summary.marks.clone(),
            help: HelpDetails {
                coached: summary.is_coached(),
                unaided_rounds: rounds_before_help.map(|rounds| rounds as usize),
            },
        };
        self.pending += if self.has_games { ",\n" } else { "\n" };
        self.pending += &serde_json::to_string(&archived).expect("a game is plain data");
        self.has_games = true;
    }

    pub fn pending_bytes(&self) -> usize {
        self.pending.len()
    }

    /// Returns the text that has been written since the last call.
    pub fn take_pending(&mut self) -> String {
        std::mem::take(&mut self.pending)
    }

    /// Returns the rest of the file: the `practice`, if there is any, and the `damaged` games that had to be left out.
    pub fn finish(mut self, practice: &Practice, damaged: &[GameId]) -> String {
        self.pending += "\n]";
        if !practice.is_empty() {
            let drills = serde_json::to_string(&practice.drills).expect("a drill is plain data");
            let lessons = serde_json::to_string(&practice.lessons_done).expect("a name is plain data");
            self.pending += &format!(",\n\"drills\":{drills},\n\"lessons_done\":{lessons}");
        }
        format!("{},\"damaged\":{damaged:?}}}\n", self.pending)
    }
}

/// The fields of an archive after its header. Each game is left as JSON text until it is read.
#[derive(Deserialize)]
pub(super) struct Contents<'a> {
    #[serde(borrow)]
    pub(super) games: Option<Vec<&'a RawValue>>,
    pub(super) drills: Option<Vec<Drill>>,
    pub(super) lessons_done: Option<Vec<String>>,
    pub(super) damaged: Option<Vec<IgnoredAny>>,
}

/// Checks the practice of an archive against its limits, and cuts its times to what a storage keeps.
pub(super) fn read_practice(mut drills: Vec<Drill>, lessons_done: Vec<String>) -> Result<Practice, FileError> {
    const MAX_NAME_BYTES: usize = 1024;
    let names = drills.iter().flat_map(|drill| [&drill.position, &drill.pattern]).chain(&lessons_done);
    if names.map(String::len).max() > Some(MAX_NAME_BYTES) {
        let message = format!("a drill or a lesson has a name longer than the limit of {MAX_NAME_BYTES} bytes");
        return Err(FileError::Field(message));
    }
    for drill in &mut drills {
        drill.due = drill.due.map(in_microseconds);
    }
    Ok(Practice { drills, lessons_done })
}

/// Reads and checks each game of an archive. The error gives the number of the first wrong game.
pub(super) fn read_games(texts: &[&RawValue]) -> Result<Vec<LoggedGame>, FileError> {
    let mut games = Vec::new();
    for (index, text) in texts.iter().enumerate() {
        let cause = match read_game(text) {
            Ok(ReadGame::Dated(game)) => {
                games.push(game);
                continue;
            }
            // The games of an archive are told apart by their dates.
            Ok(ReadGame::Undated(_)) => FileError::missing_field("started"),
            Err(cause) => cause,
        };
        return Err(FileError::InGame(index + 1, cause.into()));
    }
    Ok(games)
}

pub(super) enum ReadGame {
    Dated(LoggedGame),
    /// The record has no `started` field, so the dates in the summary mean nothing.
    Undated(LoggedGame),
}

/// Reads and checks a record, together with any dates and marks that it has.
pub(super) fn read_game(text: &RawValue) -> Result<ReadGame, FileError> {
    let record = record::read_and_replay(text)?;
    let dates: Dates = json::read_raw(text)?;
    let help: HelpDetails = json::read_raw(text)?;
    let rounds = help.unaided_rounds.unwrap_or(0);
    let Some(before_help) = record.session.outcome_after(rounds) else {
        return Err(FileError::Field(format!("\"unaided_rounds\" is {rounds}, but the game has fewer rounds")));
    };

    let mut game = SavedGame::new(record.session, dates.started.unwrap_or_default()).to_logged();
    game.summary.marks = json::read_raw(text)?;
    if let Some(challenge) = &game.summary.marks.challenge {
        let replay = challenge.replay(game.summary.kind, &game.summary.deal);
        replay.map_err(|error| FileError::Field(format!("\"challenge\" is wrong: {error}")))?;
    }
    if let Some(played) = dates.played {
        game.summary.played = in_microseconds(played);
    }
    if record.helped || help.coached {
        game.summary.help = Some(Help { before: before_help, coached: help.coached });
    }
    Ok(if dates.started.is_some() { ReadGame::Dated(game) } else { ReadGame::Undated(game) })
}
