//! Saving what reviews found and how practice went, and reading a person's progress back.

use rustc_hash::FxHashSet;

use super::mistakes::{self, COACH_VERSION};
use super::practice::{Exercise, PracticePosition, schedule};
use super::review::Review;
use super::skill::Skill;
use crate::history::storage::{Filter, Order};
use crate::history::{GameId, GameKey, GameStore, StorageError, Summary};
use crate::wording::GameName;

/// Unless the person asks for all games, only this many of the latest are reviewed and searched for mistakes.
pub const LATEST_GAMES: usize = 100;

/// Looks at the `latest` finished games, and returns the ones that have no saved review. The latest comes first.
pub fn unreviewed_games(store: &mut GameStore, game: GameName, latest: usize) -> Result<Vec<GameId>, StorageError> {
    let finished = Filter::finished(game);
    let mut ids = store.read(|reader| reader.find(&finished, Order::LastPlayed, latest))?;
    let all_findings = store.learning_records().findings(COACH_VERSION, &finished)?;
    let reviewed: FxHashSet<_> = all_findings.iter().map(|(_, findings)| findings.game).collect();
    ids.retain(|id| !reviewed.contains(id));
    Ok(ids)
}

/// Saves what a review found, if the game is finished, has an ID and has no saved review yet.
///
/// After an error the findings wait in memory, and the store tries again later.
pub fn save_review(store: &mut GameStore, key: GameKey, game: &Summary, review: &Review) -> Result<(), StorageError> {
    let GameKey::Id(id) = key else { return Ok(()) };
    if !game.outcome.finished {
        return Ok(());
    }
    let mut records = store.learning_records();
    let on_this_deal = records.findings(COACH_VERSION, &Filter::same_kind_and_deal(game.kind, &game.deal))?;
    if on_this_deal.iter().any(|(_, findings)| findings.game == id) {
        return Ok(());
    }
    records.save_findings(game, mistakes::findings_of_review(id, review))
}

/// How well the person plays `game`. Returns `None` until a game without help has been reviewed.
pub fn skill(store: &mut GameStore, game: GameName) -> Result<Option<Skill>, StorageError> {
    let without_help = Filter { helped: Some(false), ..Filter::finished(game) };
    let reviewed_games = store.learning_records().findings(COACH_VERSION, &without_help)?;
    Ok(Skill::from_findings(game, reviewed_games, &**store.clock()))
}

/// Saves the result of the first try at an exercise. The result decides when the exercise comes back.
pub fn save_answer(store: &mut GameStore, exercise: &Exercise<impl PracticePosition>, is_right: bool) {
    let now = store.clock().now();
    let key = exercise.position.drill_key();
    let mut records = store.learning_records();
    let earlier_drill = records.drills().into_iter().find(|drill| drill.position == key);
    if let Some(drill) = schedule::drill_after_answer(exercise, is_right, earlier_drill.as_ref(), now) {
        records.save_drill(drill);
    }
}
