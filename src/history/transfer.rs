//! Exporting all of a person's games as an archive, and importing an archive or a single record.

use std::fmt;
use std::io::Read;

use super::error::Error;
use super::files::{ArchiveWriter, FileError, GamesFile};
use super::merge::{self, Merged};
use super::storage::{Filter, Order, StorageError};
use super::store::GameStore;
use super::summary::{GameId, GameKey};
use crate::wording::count;

/// An export is written in pieces of about this many bytes.
const PIECE_SIZE: usize = 256 * 1024;

/// An archive that is being written. It needs the store for only one piece at a time, so play can go on.
pub struct Export {
    /// The games still to write. The next game is the last in the list.
    keys: Vec<GameKey>,
    /// `None` after the last piece.
    writer: Option<ArchiveWriter>,
    damaged: Vec<GameId>,
}

impl Export {
    /// Starts an export of every game, saved or not, with the oldest first.
    pub fn all(store: &mut GameStore) -> Result<Self, StorageError> {
        let ids = store.read(|reader| reader.find(&Filter::default(), Order::FirstStarted, usize::MAX))?;
        let never_saved = store.open_games().map(|open| open.key()).filter(|key| matches!(key, GameKey::Ticket(_)));
        Ok(Self::of(ids.into_iter().map(GameKey::Id).chain(never_saved)))
    }

    /// Starts an export of the games that wait to be saved. This works even when the storage does not.
    pub fn unsaved(store: &GameStore) -> Self {
        Self::of(store.open_games().filter(|open| !open.saved).map(|open| open.ticket_key()))
    }

    fn of(keys: impl DoubleEndedIterator<Item = GameKey>) -> Self {
        Self { keys: keys.rev().collect(), writer: Some(ArchiveWriter::new()), damaged: Vec::new() }
    }

    /// The next part of the file, or `None` after the last part.
    pub fn next_piece(&mut self, store: &mut GameStore) -> Result<Option<String>, Error> {
        let Some(mut writer) = self.writer.take() else { return Ok(None) };
        while writer.pending_bytes() < PIECE_SIZE {
            let Some(key) = self.keys.pop() else { return Ok(Some(writer.finish(&self.damaged))) };
            match write_game(store, key, &mut writer) {
                Ok(()) => {}
                Err(Error::Damaged(id, _) | Error::Storage(StorageError::DamagedGame(id))) => self.damaged.push(id),
                Err(other) => return Err(other),
            }
        }
        let piece = writer.take_pending();
        self.writer = Some(writer);
        Ok(Some(piece))
    }

    /// The games that have been left out so far. An import would refuse a whole file that has a damaged game.
    pub fn damaged(&self) -> &[GameId] {
        &self.damaged
    }
}

/// Adds one game to an archive. A stored game is not kept in memory, where it would push out the games in play.
fn write_game(store: &mut GameStore, key: GameKey, writer: &mut ArchiveWriter) -> Result<(), Error> {
    let is_in_memory = store.open_games().any(|open| open.has_key(key));
    match key {
        GameKey::Id(id) if !is_in_memory => writer.push(&store.read_game(id)?),
        _ => writer.push(store.whole_game(key)?),
    }
    Ok(())
}

/// Reads an archive or a record in UTF-8, and imports its games. After an error, nothing has been imported.
pub fn import(store: &mut GameStore, file: impl Read) -> Result<Imported, FileError> {
    let file = GamesFile::read(file)?;
    Ok(import_games(store, &file)?)
}

/// Merges the games of a file into the storage, in one transaction.
pub fn import_games(store: &mut GameStore, file: &GamesFile) -> Result<Imported, StorageError> {
    let now = store.clock().now();
    store.write_and_flush(|writer| {
        let mut imported = Imported::default();
        match file {
            GamesFile::Dated { games, left_out } => {
                imported.left_out = *left_out;
                for game in games {
                    let (_, merged) = merge::merge(writer, game)?;
                    imported.count(merged);
                }
            }
            GamesFile::Undated(game) => imported.count(merge::merge_undated(writer, game, now)?),
        }
        Ok(imported)
    })
}

/// What an import did, as numbers of games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Imported {
    pub added: u64,
    /// Games that were here with fewer moves.
    pub extended: u64,
    /// Games that were here with all their moves.
    pub known: u64,
    /// Added games on a deal that was also played here.
    pub other_tries: u64,
    /// Whether the file was a single record, which has no dates or marks.
    pub undated: bool,
    /// Damaged games that the export left out of the file.
    pub left_out: u64,
}

impl Imported {
    fn count(&mut self, merged: Merged) {
        match merged {
            Merged::Extended => self.extended += 1,
            Merged::Known => self.known += 1,
            Merged::Added => self.added += 1,
            Merged::AddedBesideAnotherTry => {
                self.added += 1;
                self.other_tries += 1;
            }
            Merged::AddedUndated => {
                self.added += 1;
                self.undated = true;
            }
        }
    }
}

impl fmt::Display for Imported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Imported {}.", count(self.added, "new game"))?;
        for (games, label) in [
            (self.extended, "Brought up to date"),
            (self.known, "Already here"),
            (self.other_tries, "On a deal played here too, of which only the earlier try is ranked"),
            (self.left_out, "Damaged, and so not in the file"),
        ] {
            if games > 0 {
                write!(f, " {label}: {}.", count(games, "game"))?;
            }
        }
        if self.undated {
            f.write_str(
                " A single record has no dates or marks, so it is dated now, and listed as an unranked repeat.",
            )?;
        }
        Ok(())
    }
}
