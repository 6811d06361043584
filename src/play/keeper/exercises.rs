//! Finding something to practise in a person's own past.

use rustc_hash::FxHashSet;

use super::Keeper;
use super::learning::{LATEST_GAMES, finished};
use crate::cards::Dice;
use crate::order::sort_highest_first;
use crate::play::kept::KeptGame;
use crate::play::practice::{Exercise, Puzzle, Source, Topic, schedule};
use crate::play::storage::{Drill, Findings};
use crate::play::{deals, mistakes};

impl Keeper {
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
        let games = self.findings(&finished(P::GAME)).ok()?.into_iter().take(LATEST_GAMES);
        let mut exercises = games.flat_map(|(_, findings)| self.exercises_in::<P>(&findings, topic));
        exercises.find(|exercise| !practised.contains(exercise.position.key().as_str()))
    }

    /// One game's mistakes on the topic, the costliest first. A game that cannot be read has none.
    fn exercises_in<P: Puzzle>(&mut self, findings: &Findings, topic: Topic) -> Vec<Exercise<P>> {
        let (mut wanted, patterns): (Vec<_>, _) = (mistakes::listed_in(findings).collect(), topic.patterns());
        wanted.retain(|mistake| mistake.for_practice && patterns.contains(&mistake.pattern));
        sort_highest_first(&mut wanted, |mistake| mistake.cost);
        let Some(last) = wanted.iter().map(|mistake| mistake.number).max() else { return Vec::new() };
        let Ok(Ok(game)) = self.read(|reader| Ok(KeptGame::load(reader, findings.game))) else { return Vec::new() };

        let decisions: Vec<_> = game.session().decisions().take(last).collect();
        let exercises = wanted.into_iter().filter_map(|mistake| {
            let position = P::faced_in(*decisions.get(mistake.number.checked_sub(1)?)?)?;
            Some(Exercise { position, pattern: mistake.pattern, source: Source::Game(findings.game, mistake.number) })
        });
        exercises.collect()
    }
}
