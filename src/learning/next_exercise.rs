//! Finding the next exercise in a person's own past: a position that is due again, or a mistake from a game.

use rustc_hash::FxHashSet;

use super::mistakes::{self, COACH_VERSION};
use super::practice::{Exercise, ExerciseSource, PracticePosition, Question, Topic, schedule};
use super::progress::LATEST_GAMES;
use crate::coach::order::sort_highest_first;
use crate::history::GameStore;
use crate::history::storage::{Drill, Filter, Findings};

/// Returns the drill that has been due for the longest time, or else the latest mistake that has not been practised.
///
/// A lesson never gets such an exercise, because the lesson's rule might not solve it.
pub fn from_own_games<P: PracticePosition>(store: &mut GameStore, topic: Topic) -> Option<Exercise<P>> {
    if topic.is_lesson() {
        return None;
    }
    let drills = store.learning_records().practice_so_far().drills;
    due_exercise(store, topic, &drills).or_else(|| mistake_to_practise(store, topic, &drills))
}

/// Among the drills on `topic` that are due, returns the one that has waited longest.
fn due_exercise<P: PracticePosition>(store: &mut GameStore, topic: Topic, drills: &[Drill]) -> Option<Exercise<P>> {
    let patterns = topic.patterns();
    let now = store.clock().now();
    let mut dice = store.fresh_dice();
    let mut due = Vec::new();
    for drill in drills.iter().filter(|drill| schedule::is_due(drill, now)) {
        if let Ok(pattern) = drill.pattern.parse()
            && patterns.contains(&pattern)
            && let Some(position) = P::from_drill_key(&drill.position, &mut dice)
        {
            due.push((drill.due, Exercise { position, pattern, source: ExerciseSource::Again }));
        }
    }
    sort_highest_first(&mut due, |(due_at, _)| -due_at.map_or(0.0, |time| time.as_microsecond() as f64));
    // Practice on a whole game serves every drill. Practice on one pattern checks that the saved pattern still fits.
    due.into_iter()
        .map(|(_, exercise)| exercise)
        .find(|exercise| matches!(topic, Topic::Game(_)) || exercise.position.question(topic).invites(exercise.pattern))
}

/// Searches the latest reviewed games for a mistake on `topic` that has no drill yet.
fn mistake_to_practise<P: PracticePosition>(
    store: &mut GameStore,
    topic: Topic,
    drills: &[Drill],
) -> Option<Exercise<P>> {
    let practised: FxHashSet<_> = drills.iter().map(|drill| drill.position.as_str()).collect();
    let reviewed_games = store.learning_records().findings(COACH_VERSION, &Filter::finished(P::GAME)).ok()?;
    for (_, findings) in reviewed_games.iter().take(LATEST_GAMES) {
        for exercise in exercises_in_game::<P>(store, findings, topic) {
            if !practised.contains(exercise.position.drill_key().as_str()) {
                return Some(exercise);
            }
        }
    }
    None
}

/// One game's mistakes on `topic`, with the costliest first. A game that cannot be read has no exercises.
fn exercises_in_game<P: PracticePosition>(
    store: &mut GameStore,
    findings: &Findings,
    topic: Topic,
) -> Vec<Exercise<P>> {
    let patterns = topic.patterns();
    let mut wanted: Vec<_> = mistakes::listed_in(findings).collect();
    wanted.retain(|mistake| mistake.is_for_practice && patterns.contains(&mistake.pattern));
    sort_highest_first(&mut wanted, |mistake| mistake.cost);
    let Some(last_move) = wanted.iter().map(|mistake| mistake.move_number).max() else { return Vec::new() };
    let Ok(game) = store.read_game(findings.game) else { return Vec::new() };

    let decisions: Vec<_> = game.session().decisions().take(last_move).collect();
    let exercises = wanted.into_iter().filter_map(|mistake| {
        let position = P::from_decision(*decisions.get(mistake.move_number.checked_sub(1)?)?)?;
        Some(Exercise {
            position,
            pattern: mistake.pattern,
            source: ExerciseSource::Game(findings.game, mistake.move_number),
        })
    });
    exercises.collect()
}
