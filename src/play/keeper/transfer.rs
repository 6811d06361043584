//! Taking all games out as an archive, and bringing one in.

use std::fmt;
use std::io::Read;

use super::Keeper;
use crate::play::error::Error;
use crate::play::files::{self, ArchiveWriter, FileError};
use crate::play::kept::KeptGame;
use crate::play::merge::{self, Merged};
use crate::play::storage::{Filter, Order, StorageError};
use crate::play::summary::{GameId, GameKey};
use crate::wording::count;

/// An export comes in pieces of about this many bytes.
const PIECE: usize = 256 * 1024;

/// An archive on its way out. It takes the keeper for a piece at a time, so play can go on.
pub struct Export {
    /// The games still to write, the next one last.
    keys: Vec<GameKey>,
    writer: Option<ArchiveWriter>,
    damaged: Vec<GameId>,
}

impl Export {
    /// The next part of the file; `None` after the last.
    pub fn next_piece(&mut self, keeper: &mut Keeper) -> Result<Option<String>, Error> {
        let Some(mut writer) = self.writer.take() else { return Ok(None) };
        while writer.pending() < PIECE {
            let Some(key) = self.keys.pop() else { return Ok(Some(writer.finish(&self.damaged))) };
            match keeper.without_opening(key, |game| writer.push(game)) {
                Err(Error::Damaged(id, _) | Error::Storage(StorageError::Garbled(id))) => self.damaged.push(id),
                written => written?,
            }
        }
        Ok(Some(self.writer.insert(writer).take_pending()))
    }

    /// The games left out so far. One that cannot be replayed would make an import refuse them all.
    pub fn damaged(&self) -> &[GameId] {
        &self.damaged
    }
}

/// What an import did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Imported {
    pub added: u64,
    pub extended: u64,
    pub known: u64,
    /// How many of the added games were another try at a deal played here.
    pub other_tries: u64,
    /// Whether the file was a single record, which has no dates or marks.
    pub undated: bool,
    /// How many damaged games the export had to leave out.
    pub left_out: u64,
}

impl fmt::Display for Imported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Imported {}.", count(self.added, "new game"))?;
        for (games, what) in [
            (self.extended, "Brought up to date"),
            (self.known, "Already here"),
            (self.other_tries, "On a deal played here too, of which only the earlier try is ranked"),
            (self.left_out, "Damaged, and so not in the file"),
        ] {
            if games > 0 {
                write!(f, " {what}: {}.", count(games, "game"))?;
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

impl Imported {
    fn count(&mut self, merged: Merged) {
        match merged {
            Merged::Extended => self.extended += 1,
            Merged::Known => self.known += 1,
            Merged::Added | Merged::AddedBesideAnotherTry | Merged::AddedUndated => self.added += 1,
        }
        self.other_tries += u64::from(merged == Merged::AddedBesideAnotherTry);
        self.undated |= merged == Merged::AddedUndated;
    }
}

impl Keeper {
    /// Every game, saved or not, the oldest first.
    pub fn export_all(&mut self) -> Result<Export, StorageError> {
        let ids = self.read(|reader| reader.find(&Filter::default(), Order::FirstStarted, usize::MAX))?;
        let never_saved = self.open.iter().filter(|open| open.stored.is_none()).map(|open| open.key());
        Ok(export(ids.into_iter().map(GameKey::Id).chain(never_saved)))
    }

    /// The games that wait to be saved. This works whatever is wrong with storage.
    pub fn export_unsaved(&self) -> Export {
        export(self.open.iter().filter(|open| !open.saved).map(|open| GameKey::Ticket(open.ticket)))
    }

    /// Takes in an archive or a record, in UTF-8: all of it, or on any error nothing.
    pub fn import(&mut self, file: impl Read) -> Result<Imported, FileError> {
        let (mut imported, now) = (Imported::default(), self.clock.now());
        let left_out = self.write(|writer| {
            files::read_games(file, now, |game, dated| {
                imported.count(if dated { merge::merge(writer, game)?.1 } else { merge::merge_undated(writer, game)? });
                Ok(())
            })
        });
        if let Err(FileError::Storage(trouble)) = &left_out {
            self.trouble = Some(trouble.clone());
        }
        imported.left_out = left_out?;
        // The games are in, and a flush that fails stays due.
        let _ = self.flush();
        Ok(imported)
    }

    /// Looks at a game without pushing the games in play out of memory.
    fn without_opening(&mut self, key: GameKey, look: impl FnOnce(&KeptGame)) -> Result<(), Error> {
        let is_held = self.open.iter().any(|open| open.answers_to(key));
        match key {
            GameKey::Id(id) if !is_held => self.load(id).map(|open| look(&open.game)),
            _ => self.whole_game(key).map(look),
        }
    }
}

fn export(keys: impl DoubleEndedIterator<Item = GameKey>) -> Export {
    Export { keys: keys.rev().collect(), writer: Some(ArchiveWriter::new()), damaged: Vec::new() }
}
