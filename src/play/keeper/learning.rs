//! Keeping what reviews found, and how practice went. What storage cannot take waits in memory.

use std::cmp::Reverse;

use jiff::Timestamp;
use rustc_hash::FxHashSet;

use super::Keeper;
use crate::game_name::GameName;
use crate::play::mistakes::{self, COACH_VERSION};
use crate::play::practice::{Exercise, Puzzle, schedule};
use crate::play::review::Review;
use crate::play::skill::Skill;
use crate::play::storage::{Drill, Filter, Findings, Order, StorageError, Writer};
use crate::play::summary::{GameId, GameKey, Summary};

/// Unless all are asked for, only this many of the latest games are reviewed, and searched for mistakes to practise.
pub const LATEST_GAMES: usize = 100;

#[derive(Default)]
pub(super) struct Unsaved {
    findings: Vec<(Summary, Findings)>,
    drills: Vec<Drill>,
}

impl Unsaved {
    fn write_to(&self, writer: &mut dyn Writer) -> Result<(), StorageError> {
        for (game, findings) in &self.findings {
            // Storage may have been replaced, or lack the game's end.
            if writer
                .summary(findings.game)?
                .is_some_and(|stored| stored.has_same_start(game) && stored.moves == game.moves)
            {
                writer.put_findings(findings)?;
            }
        }
        self.drills.iter().try_for_each(|drill| writer.put_drill(drill))
    }
}

pub(super) fn finished(game: GameName) -> Filter {
    Filter { game: Some(game), finished: Some(true), ..Filter::default() }
}

impl Keeper {
    /// Those of the `latest` finished games of this kind that this coach has not been through, the latest first.
    pub fn unreviewed(&mut self, game: GameName, latest: usize) -> Result<Vec<GameId>, StorageError> {
        let mut ids = self.read(|reader| reader.find(&finished(game), Order::LastPlayed, latest))?;
        let reviewed: FxHashSet<_> =
            self.findings(&finished(game))?.iter().map(|(_, findings)| findings.game).collect();
        ids.retain(|id| !reviewed.contains(id));
        Ok(ids)
    }

    /// Keeps what the review of `game` found, if that is stored and finished.
    /// After an error it is held in memory, and tried again.
    pub fn keep_findings(&mut self, key: GameKey, game: &Summary, review: &Review) -> Result<(), StorageError> {
        if let (GameKey::Id(id), true) = (key, game.outcome.finished)
            && self.findings(&Filter::like(game.kind, &game.deal))?.iter().all(|(_, known)| known.game != id)
        {
            self.unsaved_learning.findings.push((game.clone(), mistakes::findings(id, review)));
            self.save_learning()?;
        }
        Ok(())
    }

    /// `None` until a game without help has been reviewed.
    pub fn skill(&mut self, game: GameName) -> Result<Option<Skill>, StorageError> {
        let games = self.findings(&Filter { helped: Some(false), ..finished(game) })?;
        Ok(Skill::of(game, games, &*self.clock))
    }

    /// Notes how the first try at an exercise went.
    pub fn note_answer(&mut self, exercise: &Exercise<impl Puzzle>, is_right: bool) {
        let key = exercise.position.key();
        let before = self.drills().into_iter().find(|drill| drill.position == key);
        let Some(drill) = schedule::after_answer(exercise, is_right, before.as_ref(), self.clock.now()) else { return };
        self.unsaved_learning.drills.retain(|held| held.position != key);
        self.unsaved_learning.drills.push(drill);
        self.trouble = self.save_learning().err();
    }

    pub(super) fn save_learning(&mut self) -> Result<(), StorageError> {
        if self.unsaved_learning.findings.is_empty() && self.unsaved_learning.drills.is_empty() {
            return Ok(());
        }
        let unsaved = std::mem::take(&mut self.unsaved_learning);
        self.write(|writer| unsaved.write_to(writer)).inspect_err(|_| self.unsaved_learning = unsaved)
    }

    /// The latest first.
    pub(super) fn findings(&mut self, filter: &Filter) -> Result<Vec<(Timestamp, Findings)>, StorageError> {
        let mut all = self.read(|reader| reader.findings(COACH_VERSION, filter))?;
        let unsaved = self.unsaved_learning.findings.iter().filter(|(game, _)| filter.admits(game));
        all.extend(unsaved.map(|(game, findings)| (game.played, findings.clone())));
        all.sort_unstable_by_key(|(played, findings)| Reverse((*played, findings.game)));
        all.dedup_by_key(|(_, findings)| findings.game);
        Ok(all)
    }

    /// While storage cannot be read, practice goes on without its drills.
    pub(super) fn drills(&mut self) -> Vec<Drill> {
        let mut drills = self.read(|reader| reader.drills()).unwrap_or_default();
        drills.retain(|drill| self.unsaved_learning.drills.iter().all(|held| held.position != drill.position));
        drills.extend(self.unsaved_learning.drills.iter().cloned());
        drills
    }
}
