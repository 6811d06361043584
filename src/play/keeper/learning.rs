//! What reviews found, and what is to be practised. What storage cannot take waits in memory.

use std::cmp::Reverse;

use jiff::Timestamp;
use rustc_hash::FxHashSet;

use super::Keeper;
use crate::cards::Dice;
use crate::game_name::GameName;
use crate::order::sort_highest_first;
use crate::play::deals;
use crate::play::kept::KeptGame;
use crate::play::mistakes::{self, COACH_VERSION};
use crate::play::practice::{Exercise, Puzzle, Source, Topic, schedule};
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

fn finished(game: GameName) -> Filter {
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
            self.unsaved.findings.push((game.clone(), mistakes::findings(id, review)));
            self.save_learning()?;
        }
        Ok(())
    }

    /// `None` until a game without help has been reviewed.
    pub fn skill(&mut self, game: GameName) -> Result<Option<Skill>, StorageError> {
        let games = self.findings(&Filter { helped: Some(false), ..finished(game) })?;
        Ok(Skill::of(game, games, &*self.clock))
    }

    /// For making an exercise, which takes too long to be done while a keeper is held.
    pub fn fresh_dice(&mut self) -> Dice {
        Dice::from_seed(deals::fresh(&mut self.dice).get())
    }

    /// The drill that has been due longest, or else the latest mistake that has not been practised.
    /// A lesson has only new positions, which its card is sure to solve.
    pub fn own_exercise<P: Puzzle>(&mut self, topic: Topic) -> Option<Exercise<P>> {
        if let Topic::Lesson(..) = topic {
            return None;
        }
        let drills = self.drills();
        self.due_exercise(topic, &drills).or_else(|| self.mistake_to_practise(topic, &drills))
    }

    /// Notes how the first try at an exercise went.
    pub fn note_answer(&mut self, exercise: &Exercise<impl Puzzle>, is_right: bool) {
        let key = exercise.position.key();
        let before = self.drills().into_iter().find(|drill| drill.position == key);
        let Some(drill) = schedule::after_answer(exercise, is_right, before.as_ref(), self.clock.now()) else { return };
        self.unsaved.drills.retain(|held| held.position != key);
        self.unsaved.drills.push(drill);
        self.trouble = self.save_learning().err();
    }

    pub(super) fn save_learning(&mut self) -> Result<(), StorageError> {
        if self.unsaved.findings.is_empty() && self.unsaved.drills.is_empty() {
            return Ok(());
        }
        let unsaved = std::mem::take(&mut self.unsaved);
        self.write(|writer| unsaved.write_to(writer)).inspect_err(|_| self.unsaved = unsaved)
    }

    fn due_exercise<P: Puzzle>(&mut self, topic: Topic, drills: &[Drill]) -> Option<Exercise<P>> {
        let (patterns, now) = (topic.patterns(), self.clock.now());
        let due = drills.iter().filter(|drill| schedule::is_due(drill, now)).filter_map(|drill| {
            let pattern = drill.pattern.parse().ok().filter(|pattern| patterns.contains(pattern))?;
            let position = P::from_key(&drill.position, &mut self.dice)?;
            Some((drill.due, Exercise { position, pattern, source: Source::Again }))
        });
        due.min_by_key(|due| due.0).map(|due| due.1)
    }

    fn mistake_to_practise<P: Puzzle>(&mut self, topic: Topic, drills: &[Drill]) -> Option<Exercise<P>> {
        let practised: FxHashSet<_> = drills.iter().map(|drill| drill.position.as_str()).collect();
        let patterns = topic.patterns();
        self.findings(&finished(P::GAME)).ok()?.into_iter().take(LATEST_GAMES).find_map(|(_, findings)| {
            let mut wanted: Vec<_> = mistakes::listed_in(&findings).collect();
            wanted.retain(|mistake| mistake.for_practice && patterns.contains(&mistake.pattern));
            sort_highest_first(&mut wanted, |mistake| mistake.cost);
            let last = wanted.iter().map(|mistake| mistake.number).max()?;
            let game = self.read(|reader| Ok(KeptGame::load(reader, findings.game).ok())).ok()??;
            let decisions: Vec<_> = game.session().decisions().take(last).collect();
            wanted.into_iter().find_map(|mistake| {
                let position = P::faced_in(*decisions.get(mistake.number.checked_sub(1)?)?)?;
                let source = Source::Game(findings.game, mistake.number);
                let is_new = !practised.contains(position.key().as_str());
                is_new.then_some(Exercise { position, pattern: mistake.pattern, source })
            })
        })
    }

    /// The latest first.
    fn findings(&mut self, filter: &Filter) -> Result<Vec<(Timestamp, Findings)>, StorageError> {
        let mut all = self.read(|reader| reader.findings(COACH_VERSION, filter))?;
        let unsaved = self.unsaved.findings.iter().filter(|(game, _)| filter.admits(game));
        all.extend(unsaved.map(|(game, findings)| (game.played, findings.clone())));
        all.sort_unstable_by_key(|(played, findings)| Reverse((*played, findings.game)));
        all.dedup_by_key(|(_, findings)| findings.game);
        Ok(all)
    }

    /// While storage cannot be read, practice goes on without its drills.
    fn drills(&mut self) -> Vec<Drill> {
        let mut drills = self.read(|reader| reader.drills()).unwrap_or_default();
        drills.retain(|drill| self.unsaved.drills.iter().all(|held| held.position != drill.position));
        drills.extend(self.unsaved.drills.iter().cloned());
        drills
    }
}
