//! What a journal holds, built up line by line.

use rustc_hash::FxHashSet;

use super::format::{self, GameEdit, JournalLine};
use super::games::Games;
use crate::history::storage::{Drill, Findings};
use crate::history::summary::GameId;

/// How many bytes at the end of the file are compared, to see whether it is still the same file. These bytes include
/// a game's two times, which come last in a line.
const TAIL_LENGTH: usize = 64;

/// What the journal holds, according to the lines that have been read or written so far.
#[derive(Clone, Default)]
pub(super) struct Contents {
    pub(super) games: Games,
    /// All findings in the order of writing, including any that later findings replace.
    pub(super) findings: Vec<Findings>,
    /// All drills in the order of writing, including any that a later drill replaces.
    pub(super) drills: Vec<Drill>,
    pub(super) lessons_done: Vec<String>,
    /// The format version in the latest header.
    pub(super) version: u64,
    pub(super) byte_count: usize,
    /// The last bytes of the last line.
    pub(super) tail: Vec<u8>,
    pub(super) damaged_lines: usize,
    /// Of the edits that follow a lost edit, only the first of each game counts as a damaged line.
    games_with_lost_edits: FxHashSet<GameId>,
    /// How many of the damaged lines the file says that the person has been told about.
    pub(super) reported_damage: usize,
}

impl Contents {
    /// Reads the next line of the file, which is a header or a change. Fails only for the header of a newer version.
    pub(super) fn read_line(&mut self, line: &[u8]) -> Result<(), String> {
        match format::read_header(line) {
            Some(version @ ..=format::VERSION) => self.version = version,
            Some(version) => return Err(format!("it has format version {version}, so update this site to read it")),
            None if line == b"\n" => {}
            None => {
                let change = JournalLine::read(line);
                self.damaged_lines += usize::from(change.is_none());
                self.apply(change.unwrap_or_else(|| JournalLine::rescue(line)));
            }
        }
        self.advance_over(line);
        Ok(())
    }

    fn apply(&mut self, mut change: JournalLine) {
        for edit in std::mem::take(&mut change.games) {
            self.apply_edit(edit);
        }
        for &id in &change.deleted {
            self.games.remove(id);
        }
        self.add_all_but_games(change);
    }

    /// Applies an edit if its moves follow on from the game's. After a lost edit they do not, and the game then stays
    /// as it was before the damage.
    fn apply_edit(&mut self, edit: GameEdit) {
        let Some((id, summary, more)) = edit.into_parts() else {
            self.damaged_lines += 1;
            return;
        };
        let moves_before = self.games.get(id).map_or(0, |(game, _)| game.moves);
        if moves_before.checked_add(more.move_count()) == Some(summary.moves) {
            self.games.put(id, summary, &more);
        } else {
            self.games.last_id = self.games.last_id.max(id);
            self.damaged_lines += usize::from(self.games_with_lost_edits.insert(id));
        }
    }

    /// Adds what a change holds besides its edits and deletions of games.
    pub(super) fn add_all_but_games(&mut self, change: JournalLine) {
        self.findings.extend(change.findings);
        self.drills.extend(change.drills);
        self.lessons_done.extend(change.lessons_done);
        self.games.last_id = self.games.last_id.max(change.last_id.unwrap_or(0).into());
        self.reported_damage = self.reported_damage.max(change.reported_damage);
    }

    /// Notes that the file goes on with these lines.
    pub(super) fn advance_over(&mut self, lines: &[u8]) {
        self.byte_count += lines.len();
        self.tail = lines[lines.len().saturating_sub(TAIL_LENGTH)..].to_vec();
    }
}
