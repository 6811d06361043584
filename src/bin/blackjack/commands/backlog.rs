//! Reviews the finished games that have no saved review yet. `scores` and `practice` are built on those reviews.

use std::time::{Duration, Instant};

use anyhow::Result;

use blackjack::history::{Error, GameId, GameKey, GameStore};
use blackjack::learning::progress;
use blackjack::learning::review::Reviewer;
use blackjack::wording::GameName;

use super::run_reviewer::run_reviewer;
use crate::terminal::ProgressMeter;

/// A command that should answer at once starts no further review after this time.
const START_TIMEOUT: Duration = Duration::from_millis(400);
/// A command that should answer at once gives up its review after this time. A long table game is left for later.
const FINISH_TIMEOUT: Duration = Duration::from_secs(2);

/// How an attempt to review a game ended.
enum ReviewAttempt {
    Reviewed,
    TimedOut,
}

/// Reviews the unreviewed games among the `latest` games of this kind, newest first, but only for a moment. Returns
/// how many games there was no time for.
pub fn review_recent(store: &mut GameStore, game: GameName, latest: usize) -> Result<usize> {
    let ids = progress::unreviewed_games(store, game, latest)?;
    let started = Instant::now();
    for (done, &id) in ids.iter().enumerate() {
        let games_left = ids.len() - done;
        if started.elapsed() > START_TIMEOUT {
            return Ok(games_left);
        }
        match review_and_save(store, id, Some(started + FINISH_TIMEOUT)) {
            Ok(ReviewAttempt::TimedOut) => return Ok(games_left),
            // A review that cannot be saved stays in memory, where this run can still use it.
            Ok(ReviewAttempt::Reviewed) | Err(_) => {}
        }
    }
    Ok(0)
}

/// Reviews every finished game that has no review yet, and saves each review at once. Returns how many it reviewed.
pub fn review_all(store: &mut GameStore) -> Result<usize> {
    let mut ids = progress::unreviewed_games(store, GameName::Solitaire, usize::MAX)?;
    ids.extend(progress::unreviewed_games(store, GameName::Table, usize::MAX)?);
    let meter = ProgressMeter::new("games");
    let mut reviewed = 0;
    for (done, &id) in (1..).zip(&ids) {
        match review_and_save(store, id, None) {
            Ok(ReviewAttempt::Reviewed) => reviewed += 1,
            // A damaged game is skipped here. The user sees its error on asking for that game.
            Ok(ReviewAttempt::TimedOut) | Err(Error::Damaged(..)) => {}
            Err(error) => return Err(error.into()),
        }
        meter.update(done, ids.len() as u64);
    }
    Ok(reviewed)
}

/// Reviews one saved game and saves the result, unless a `deadline` is given and passes first.
fn review_and_save(store: &mut GameStore, id: GameId, deadline: Option<Instant>) -> Result<ReviewAttempt, Error> {
    let game = store.whole_game(GameKey::Id(id))?;
    let summary = game.summary().clone();
    let reviewer = Reviewer::new(game.session()).without_expert();
    let Some(review) = run_reviewer(reviewer, deadline) else { return Ok(ReviewAttempt::TimedOut) };
    progress::save_review(store, GameKey::Id(id), &summary, &review)?;
    Ok(ReviewAttempt::Reviewed)
}
