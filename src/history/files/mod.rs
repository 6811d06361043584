//! Games as JSON files, in the formats of `docs/formats.md`. A record is one game. An archive is any number of
//! records, each with its dates and marks.
//!
//! Every game in a file is checked by replaying it, so a game that did not happen cannot be imported.

mod archive;
mod error;
mod header;
mod input;
mod record;

use std::io::Read;

pub(super) use self::archive::ArchiveWriter;
use self::archive::ReadGame;
pub use self::error::FileError;
use self::header::{ARCHIVE, Header};
pub use self::input::MAX_FILE;
pub use self::record::write_record;
use super::saved_game::LoggedGame;
use super::session::Session;
use super::storage::Practice;
use crate::text::json;

/// The games of an archive or a record, which have all been checked.
#[derive(Debug)]
pub enum GamesFile {
    /// The games of an archive, or one record that was copied out of an archive.
    Dated {
        games: Vec<LoggedGame>,
        practice: Practice,
        /// How many damaged games the export left out.
        left_out: u64,
    },
    /// A single record, which has no dates.
    Undated(LoggedGame),
}

impl GamesFile {
    /// Reads an archive or a record in UTF-8.
    pub fn read(file: impl Read) -> Result<Self, FileError> {
        let bytes = input::read_within_limits(file)?;
        let text = input::only_object(&bytes)?;
        let header: Header = json::read_raw(text)?;
        let contents: archive::Contents<'_> = json::read_raw(text)?;
        if !header.names(ARCHIVE) && contents.games.is_none() {
            return Ok(match archive::read_game(text)? {
                ReadGame::Dated(game) => Self::Dated { games: vec![game], practice: Practice::default(), left_out: 0 },
                ReadGame::Undated(game) => Self::Undated(game),
            });
        }
        header.check(ARCHIVE)?;
        let games = contents.games.ok_or_else(|| FileError::missing_field("games"))?;
        let left_out = contents.damaged.unwrap_or_default().len() as u64;
        let practice =
            archive::read_practice(contents.drills.unwrap_or_default(), contents.lessons_done.unwrap_or_default())?;
        Ok(Self::Dated { games: archive::read_games(&games)?, practice, left_out })
    }
}

/// Reads a file in UTF-8 that holds one record, and replays the game.
pub fn read_record(file: impl Read) -> Result<Session, FileError> {
    let bytes = input::read_within_limits(file)?;
    let text = input::only_object(&bytes)?;
    if json::read_raw::<Header>(text)?.names(ARCHIVE) {
        return Err(FileError::Archive);
    }
    Ok(record::read_and_replay(text)?.session)
}
