//! Reviews the finished games that have no saved review yet. `scores` and `practice` are built on those reviews.
//!
//! A long game is reviewed in parts, and each part is saved. So a later run goes on where this one stops.

use std::time::{Duration, Instant};

use anyhow::Result;

use blackjack::history::{Error, GameKey, GameStore};
use blackjack::learning::progress::{self, UnreviewedGame};
use blackjack::learning::review::Reviewer;
use blackjack::wording::GameName;

use super::run_reviewer::run_reviewer;
use crate::terminal::ProgressMeter;

/// A command that should answer at once starts on no further game after this time.
const START_TIMEOUT: Duration = Duration::from_millis(400);
/// A command that should answer at once starts on no further part of a game after this time.
const PART_TIMEOUT: Duration = Duration::from_millis(1500);

/// Reviews the unreviewed games among the `latest` games of this kind, but only for a moment. Returns how many games
/// there was no time for.
pub fn review_recent(store: &mut GameStore, game: GameName, latest: usize) -> Result<usize> {
    let games = progress::unreviewed_games(store, game, latest)?;
    let started = Instant::now();
    for (done, &game) in games.iter().enumerate() {
        let games_left = games.len() - done;
        if started.elapsed() > START_TIMEOUT {
            return Ok(games_left);
        }
        let mut rest = Some(game);
        while let Some(game) = rest {
            if started.elapsed() > PART_TIMEOUT {
                return Ok(games_left);
            }
            // A review that cannot be saved stays in memory, where this run can still use it.
            rest = review_next_part(store, game).unwrap_or(None);
        }
    }
    Ok(0)
}

/// Reviews every finished game that has no review yet. Returns how many it reviewed.
pub fn review_all(store: &mut GameStore) -> Result<usize> {
    let mut games = progress::unreviewed_games(store, GameName::Solitaire, usize::MAX)?;
    games.extend(progress::unreviewed_games(store, GameName::Table, usize::MAX)?);
    let meter = ProgressMeter::new("games");
    let mut reviewed = 0;
    for (done, &game) in (1..).zip(&games) {
        match review_all_parts(store, game) {
            Ok(()) => reviewed += 1,
            Err(error @ Error::Damaged(..)) => meter.print_message(&format!("warning: {error}.")),
            // Another program has deleted the game meanwhile.
            Err(Error::NoSuchGame(_)) => {}
            Err(error) => return Err(error.into()),
        }
        meter.update(done, games.len() as u64);
    }
    Ok(reviewed)
}

fn review_all_parts(store: &mut GameStore, mut game: UnreviewedGame) -> Result<(), Error> {
    while let Some(rest) = review_next_part(store, game)? {
        game = rest;
    }
    Ok(())
}

/// Reviews the next part of a saved game, and saves the result. Returns what is then left of the game, if anything.
fn review_next_part(store: &mut GameStore, game: UnreviewedGame) -> Result<Option<UnreviewedGame>, Error> {
    let key = GameKey::Id(game.id);
    let saved_game = store.whole_game(key)?;
    let summary = saved_game.summary().clone();
    let review = run_reviewer(Reviewer::of_part(saved_game.session(), game.judged), &ProgressMeter::hidden());
    progress::save_review(store, key, &summary, &review)?;
    Ok(review.next_part().map(|judged| UnreviewedGame { judged, ..game }))
}
