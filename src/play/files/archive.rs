//! Any number of games as JSON, each with its dates and marks.

use std::io::Read;

use jiff::Timestamp;
use serde::Serialize;

use super::FileError;
use super::fields::{Fields, Items, Object};
use super::record::{self, WrittenRecord};
use super::source::{Meter, Source};
use crate::play::kept::KeptGame;
use crate::play::storage::StorageError;
use crate::play::summary::{GameId, Help, in_microseconds};

const FORMAT: &str = "blackjack-archive";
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

/// Hands over each game of a file of archives and records, and whether it had dates; one that has
/// none is dated `now`. Returns how many damaged games the archives left out.
pub fn read_games(
    file: impl Read,
    now: Timestamp,
    mut store: impl FnMut(&KeptGame, bool) -> Result<(), StorageError>,
) -> Result<u64, FileError> {
    let meter = Meter::default();
    let (mut source, mut games, mut left_out) = (Source::new(file, &meter), 0, 0);
    let mut take = |fields: Fields| {
        games += 1;
        meter.next_game();
        let game = dated_game(&fields, now).map_err(|fault| FileError::InGame(games, fault.into()))?;
        Ok(store(&game, fields.has("started"))?)
    };
    if !source.skip_padding().map_err(FileError::Io)? {
        return Err(FileError::Empty);
    }
    loop {
        let mut items = Items::new(&mut take);
        let object = source.next(Object(Some(&mut items)));
        match items.or_failure(object)? {
            None => return Ok(left_out),
            Some((fields, has_games)) if has_games || fields.has_format(FORMAT) => {
                left_out += check_archive(&fields, has_games)?;
            }
            Some((record, _)) => take(record)?,
        }
    }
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

fn dated_game(fields: &Fields, now: Timestamp) -> Result<KeptGame, FileError> {
    let session = record::replay(fields)?;
    let flag = |name| fields.optional(name).map(Option::unwrap_or_default);
    let rounds = fields.optional("unaided_rounds")?.unwrap_or(0);
    let too_many = || FileError::Field(format!("\"unaided_rounds\" is {rounds}, but the moves play fewer"));
    let help = Help { before: session.outcome_after(rounds).ok_or_else(too_many)?, coached: flag("coached")? };

    let mut game = KeptGame::new(session, fields.optional("started")?.unwrap_or(now));
    let summary = &mut game.summary;
    summary.played = fields.optional("played")?.map_or(summary.started, in_microseconds);
    (summary.daily, summary.repeat) = (flag("daily")?, flag("repeat")?);
    summary.help = (flag("helped")? || help.coached).then_some(help);
    Ok(game)
}
