//! Saving what reviews found and how practice went, and reading a person's progress back.

use rustc_hash::FxHashMap;

use super::advice::Pattern;
use super::lessons::Lesson;
use super::mistakes::{self, COACH_VERSION};
use super::practice::{Exercise, PracticePosition, Topic, schedule};
use super::review::Review;
use super::rules::Rule;
use super::skill::Skill;
use crate::history::storage::Filter;
use crate::history::{GameId, GameKey, GameStore, StorageError, Summary, lookup};
use crate::wording::GameName;

/// Unless the person asks for all games, only this many of the latest are reviewed and searched for mistakes.
pub const LATEST_GAMES: usize = 100;

/// A finished game whose review is not saved yet, or is saved only in part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnreviewedGame {
    pub id: GameId,
    /// How many of the game's decisions have been judged.
    pub judged: usize,
}

/// Looks at the `latest` finished games, and returns the ones that have no whole review. The latest comes first, but
/// partly reviewed games come last, so that one long game does not hold up the others.
pub fn unreviewed_games(
    store: &mut GameStore,
    game: GameName,
    latest: usize,
) -> Result<Vec<UnreviewedGame>, StorageError> {
    let finished = Filter::finished(game);
    let ids = lookup::latest_ids(store, &finished, latest)?;
    let all_findings = store.learning_records().findings(COACH_VERSION, &finished)?;
    let judged_by_game: FxHashMap<_, _> =
        all_findings.iter().map(|(_, findings)| (findings.game, mistakes::judged_so_far(findings))).collect();
    let mut not_begun = Vec::new();
    let mut partly_reviewed = Vec::new();
    for id in ids {
        match judged_by_game.get(&id) {
            None => not_begun.push(UnreviewedGame { id, judged: 0 }),
            Some(&Some(judged)) => partly_reviewed.push(UnreviewedGame { id, judged }),
            Some(None) => {}
        }
    }
    not_begun.append(&mut partly_reviewed);
    Ok(not_begun)
}

/// Saves what a review found, if the game is finished, has an ID, and the review adds to what is saved.
///
/// After an error the findings wait in memory, and the store tries again later.
pub fn save_review(store: &mut GameStore, key: GameKey, game: &Summary, review: &Review) -> Result<(), StorageError> {
    let GameKey::Id(id) = key else { return Ok(()) };
    if !game.outcome.finished {
        return Ok(());
    }
    let mut records = store.learning_records();
    let on_this_deal = records.findings(COACH_VERSION, &Filter::same_kind_and_deal(game.kind, &game.deal))?;
    let saved = on_this_deal.iter().map(|(_, findings)| findings).find(|findings| findings.game == id);
    // A game that has a whole review needs no other.
    let Some(judged) = saved.map_or(Some(0), mistakes::judged_so_far) else { return Ok(()) };
    let earlier_parts = match review.decisions_skipped() {
        skipped if skipped == judged => saved,
        0 if review.next_part().is_none() => None,
        // Another program has saved this part first.
        _ => return Ok(()),
    };
    records.save_findings(game, mistakes::findings_of_review(id, review, earlier_parts))
}

/// The judgements that are saved for the first decisions of a table game, one word for each. A
/// [`Reviewer`](super::review::Reviewer) can use them in place of asking the coach again.
pub fn saved_judgements(store: &mut GameStore, key: GameKey, game: &Summary) -> Vec<String> {
    let filter = Filter::same_kind_and_deal(game.kind, &game.deal);
    let on_this_deal = store.learning_records().findings(COACH_VERSION, &filter).unwrap_or_default();
    let saved = on_this_deal.iter().map(|(_, findings)| findings).find(|findings| GameKey::Id(findings.game) == key);
    saved.into_iter().flat_map(mistakes::judgements_in).map(str::to_owned).collect()
}

/// How well the person plays `game`. Returns `None` until a game without help has been reviewed.
pub fn skill(store: &mut GameStore, game: GameName) -> Result<Option<Skill>, StorageError> {
    let without_help = Filter { helped: Some(false), ..Filter::finished(game) };
    let mut reviewed_games = store.learning_records().findings(COACH_VERSION, &without_help)?;
    reviewed_games.retain(|(_, findings)| mistakes::judged_so_far(findings).is_none());
    Ok(Skill::from_findings(game, reviewed_games, &**store.clock()))
}

/// Notes that the person has solved an exercise on `topic`. Solving the last exercise on a rule completes that rule.
pub fn save_solved(store: &mut GameStore, topic: Topic) {
    if let (Topic::Lesson(rule, _), None) = (topic, topic.for_next_exercise()) {
        store.learning_records().save_lesson_done(&saved_name(rule));
    }
}

/// The rules of `game` that the person has completed in the lessons.
pub fn rules_done(store: &mut GameStore, game: GameName) -> Vec<Rule> {
    let names = store.learning_records().practice_so_far().lessons_done;
    Rule::of_game(game).into_iter().filter(|&rule| names.contains(&saved_name(rule))).collect()
}

/// The first rule of `game` that is not among those `done`, if there is one.
pub fn next_rule(game: GameName, done: &[Rule]) -> Option<Rule> {
    Rule::of_game(game).into_iter().find(|rule| !done.contains(rule))
}

/// The words to put after the title of `lesson`: ` (done)`, ` (begun)`, or nothing. `done` has the completed rules.
pub fn mark(lesson: Lesson, done: &[Rule]) -> &'static str {
    let rules = lesson.rules();
    match rules.iter().filter(|rule| done.contains(rule)).count() {
        0 => "",
        count if count == rules.len() => " (done)",
        _ => " (begun)",
    }
}

/// The name under which `rule` is saved as completed, such as `solitaire/doomed-hand`. It comes from the rule's first
/// pattern and not from its number, so that rules can be put in another order.
fn saved_name(rule: Rule) -> String {
    let pattern = Pattern::all().find(|pattern| pattern.rule() == rule).expect("every rule has a pattern");
    format!("{}/{pattern}", rule.game())
}

/// Saves the result of the first try at an exercise. The result decides when the exercise comes back.
pub fn save_answer(store: &mut GameStore, exercise: &Exercise<impl PracticePosition>, is_right: bool) {
    let now = store.clock().now();
    let key = exercise.position.drill_key();
    let mut records = store.learning_records();
    let earlier_drill = records.practice_so_far().drills.into_iter().find(|drill| drill.position == key);
    if let Some(drill) = schedule::drill_after_answer(exercise, is_right, earlier_drill.as_ref(), now) {
        records.save_drill(drill);
    }
}
