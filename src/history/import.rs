//! Importing an archive or a single record.

use std::fmt;
use std::io::Read;

use jiff::Timestamp;
use rustc_hash::{FxHashMap, FxHashSet};

use super::duplicates;
use super::files::{FileError, GamesFile};
use super::merge::{self, Merged, Origin};
use super::saved_game::LoggedGame;
use super::storage::{Drill, Practice, StorageError, Writer};
use super::store::GameStore;
use super::summary::{Summary, in_microseconds};
use crate::wording::count;

/// Reads an archive or a record in UTF-8, and imports it. After an error, nothing has been imported.
pub fn import(store: &mut GameStore, file: impl Read) -> Result<Imported, FileError> {
    let file = GamesFile::read(file)?;
    Ok(import_games(store, &file)?)
}

/// Merges the contents of a file into the storage, in one transaction.
pub fn import_games(store: &mut GameStore, file: &GamesFile) -> Result<Imported, StorageError> {
    let now = store.clock().now();
    store.write(|writer| match file {
        GamesFile::Dated { games, practice, left_out } => {
            let imported = merge_games(writer, games)?;
            Ok(Imported { left_out: *left_out, practice: merge_practice(writer, practice, now)?, ..imported })
        }
        GamesFile::Undated(record) => import_record(writer, record, now),
    })
}

/// Merges each game into the storage, and then tidies the deals of those games.
fn merge_games(writer: &mut dyn Writer, games: &[LoggedGame]) -> Result<Imported, StorageError> {
    let mut results = Vec::new();
    for game in games {
        results.push(merge::merge(writer, game, Origin::Imported)?);
    }
    let mut tidied_deals = FxHashSet::default();
    let mut deleted = FxHashSet::default();
    let mut imported = Imported::default();
    for LoggedGame { summary, .. } in games {
        let game = summary.kind.name();
        if tidied_deals.insert((game, summary.deal.number(), summary.deal.stack())) {
            let tidied = duplicates::tidy_deal(writer, game, &summary.deal)?;
            deleted.extend(tidied.deleted);
            imported.other_tries += tidied.new_repeats;
        }
    }
    for (id, how) in results {
        match how {
            Merged::Added if !deleted.contains(&id) => imported.added += 1,
            Merged::Extended | Merged::Repaired => imported.extended += 1,
            Merged::Added | Merged::Known => imported.known += 1,
        }
    }
    Ok(imported)
}

/// Adds the game of a single record, unless a stored game on its deal already has its moves.
///
/// The game is dated `now`. It is marked as a repeat, because nothing shows that it was a first try.
fn import_record(writer: &mut dyn Writer, record: &LoggedGame, now: Timestamp) -> Result<Imported, StorageError> {
    let Summary { kind, deal, .. } = &record.summary;
    if merge::has_moves_of(writer, record)? {
        return Ok(Imported { known: 1, ..Imported::default() });
    }
    let now = in_microseconds(now);
    let mut summary = Summary { started: now, played: now, ..record.summary.clone() };
    summary.marks.repeat = true;
    writer.add(&summary, &record.log)?;
    duplicates::tidy_deal(writer, kind.name(), deal)?;
    Ok(Imported { added: 1, undated: true, ..Imported::default() })
}

/// Stores the drills and the completed lessons that are new here, or further on. Returns how many those were.
fn merge_practice(writer: &mut dyn Writer, practice: &Practice, now: Timestamp) -> Result<u64, StorageError> {
    // A drill is answered when it is due, so the one that is due later has had the later answer. A date from a wrong
    // clock loses to every other date.
    let progress = |drill: &Drill| (!drill.has_wrong_date(now), drill.due.unwrap_or(Timestamp::MAX), drill.streak);
    let mut known_drills: FxHashMap<_, _> =
        writer.drills()?.iter().map(|drill| (drill.position.clone(), progress(drill))).collect();
    let mut changes = 0;
    for drill in &practice.drills {
        if known_drills.get(&drill.position).is_none_or(|&known| known < progress(drill)) {
            known_drills.insert(drill.position.clone(), progress(drill));
            writer.put_drill(drill)?;
            changes += 1;
        }
    }
    let mut known_lessons = FxHashSet::from_iter(writer.lessons_done()?);
    for name in &practice.lessons_done {
        if known_lessons.insert(name.clone()) {
            writer.put_lesson_done(name)?;
            changes += 1;
        }
    }
    Ok(changes)
}

/// What an import did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Imported {
    pub added: u64,
    /// Games that were here with fewer moves, or were damaged.
    pub extended: u64,
    /// Games that were here with all their moves.
    pub known: u64,
    /// Games that became repeats, because their deal was played both here and elsewhere.
    pub other_tries: u64,
    /// Whether the file was a single record, which has no dates.
    pub undated: bool,
    /// Damaged games that the export left out of the file.
    pub left_out: u64,
    /// Drills and completed lessons that were new here.
    pub practice: u64,
}

impl fmt::Display for Imported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Imported {}.", count(self.added, "new game"))?;
        for (games, label) in [
            (self.extended, "Brought up to date"),
            (self.known, "Already here"),
            (self.other_tries, "No longer ranked, because the deal was played earlier"),
            (self.left_out, "Damaged, and so not in the file"),
        ] {
            if games > 0 {
                write!(f, " {label}: {}.", count(games, "game"))?;
            }
        }
        if self.practice > 0 {
            f.write_str(" Your practice and lessons were brought up to date.")?;
        }
        if self.undated {
            f.write_str(" A single record has no dates, so it is dated now, and listed as an unranked repeat.")?;
        }
        Ok(())
    }
}
