//! Any number of games as JSON, each with its dates and marks.

use std::io::Read;

use jiff::Timestamp;
use serde::Serialize;

use super::fields::{Fields, Items, Object};
use super::record::{self, WrittenRecord};
use super::source::{self, Meter};
use super::{ARCHIVE_FORMAT as FORMAT, FileError};
use crate::play::kept::KeptGame;
use crate::play::storage::StorageError;
use crate::play::summary::{GameId, Help, in_microseconds};

const VERSION: u64 = 1;

#[derive(Serialize)]
struct WrittenGame<'a> {
    #[serde(flatten)]
    record: WrittenRecord<'a>,
    started: Timestamp,
    played: Timestamp,
    daily: bool,
    repeat: bool,
    coached: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    unaided_rounds: Option<i64>,
}

/// Writes one JSON document with a game on each line, so that a file cut short anywhere is invalid.
pub struct ArchiveWriter {
    pending: String,
    separator: &'static str,
}

impl ArchiveWriter {
    pub fn new() -> Self {
        Self { pending: format!(r#"{{"format":"{FORMAT}","version":{VERSION},"games":["#), separator: "\n" }
    }

    pub fn push(&mut self, game: &KeptGame) {
        let summary = game.summary();
        let written = WrittenGame {
            record: game.into(),
            started: summary.started,
            played: summary.played,
            daily: summary.daily,
            repeat: summary.repeat,
            coached: summary.is_coached(),
            unaided_rounds: summary.help.map(|help| help.before.rounds).filter(|&rounds| rounds > 0),
        };
        self.pending += std::mem::replace(&mut self.separator, ",\n");
        self.pending += &serde_json::to_string(&written).expect("a game is plain data");
    }

    /// How many bytes have been written and not taken.
    pub fn pending(&self) -> usize {
        self.pending.len()
    }

    pub fn take_pending(&mut self) -> String {
        std::mem::take(&mut self.pending)
    }

    /// The rest of the file, which names the games that had to be left out.
    pub fn finish(self, damaged: &[GameId]) -> String {
        format!("{}\n],\"damaged\":{damaged:?}}}\n", self.pending)
    }
}

/// Hands over each game of an archive, or the one of a record, and whether it had dates; one that has
/// none is dated `now`. Returns how many damaged games the archive left out.
pub fn read_games(
    file: impl Read,
    now: Timestamp,
    mut store: impl FnMut(&KeptGame, bool) -> Result<(), StorageError>,
) -> Result<u64, FileError> {
    let (meter, mut number) = (Meter::default(), 0);
    let mut games = Items::new(|fields: Fields| {
        number += 1;
        meter.next_game();
        // Dates are what tell an archive's games apart.
        let game = fields.required("started").and_then(|started| dated_game(&fields, started));
        Ok(store(&game.map_err(|fault| FileError::InGame(number, fault.into()))?, true)?)
    });
    let object = source::read(file, &meter, Object(Some(&mut games)));
    match games.or_failure(object)? {
        (fields, has_games) if has_games || fields.has_format(FORMAT) => check_archive(&fields, has_games),
        (record, _) => {
            let started = record.optional("started")?;
            store(&dated_game(&record, started.unwrap_or(now))?, started.is_some())?;
            Ok(0)
        }
    }
}

/// Reads a file as an import would, and keeps nothing.
pub fn check(file: impl Read) -> Result<(), FileError> {
    read_games(file, Timestamp::UNIX_EPOCH, |_, _| Ok(())).map(drop)
}

/// Returns how many games it left out.
fn check_archive(fields: &Fields, has_games: bool) -> Result<u64, FileError> {
    if !fields.has_format(FORMAT) {
        return Err(FileError::Field(format!("not an archive of games: its \"format\" should be \"{FORMAT}\"")));
    }
    fields.check_version("archive", VERSION)?;
    if !has_games {
        return Err(FileError::Field("missing field `games`".into()));
    }
    Ok(if fields.has("damaged") { fields.list::<GameId>("damaged")?.len() as u64 } else { 0 })
}

fn dated_game(fields: &Fields, started: Timestamp) -> Result<KeptGame, FileError> {
    let session = record::replay(fields)?;
    let flag = |name| fields.optional(name).map(Option::unwrap_or_default);
    let rounds = fields.optional("unaided_rounds")?.unwrap_or(0);
    let too_many = || FileError::Field(format!("\"unaided_rounds\" is {rounds}, but the moves play fewer"));
    let help = Help { before: session.outcome_after(rounds).ok_or_else(too_many)?, coached: flag("coached")? };

    let mut game = KeptGame::new(session, started);
    let summary = &mut game.summary;
    summary.played = fields.optional("played")?.map_or(summary.started, in_microseconds);
    (summary.daily, summary.repeat) = (flag("daily")?, flag("repeat")?);
    summary.help = (flag("helped")? || help.coached).then_some(help);
    Ok(game)
}
