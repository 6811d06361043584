//! Reviewing the games that the coach has not been through, for `scores` and `practice`.

use std::time::{Duration, Instant};

use anyhow::Result;
use blackjack::history::{Error, GameId, GameKey, GameStore};
use blackjack::learning::progress;
use blackjack::learning::review::Reviewer;
use blackjack::wording::GameName;

use super::review;
use crate::terminal::Progress;

/// How long a command that should answer at once spends on each kind of game.
const BRIEFLY: Duration = Duration::from_millis(400);
/// A review that is under way by then may take this much longer. A long table game is left for another time.
const GRACE: Duration = Duration::from_millis(1600);

/// Goes back through the `latest` games of this kind for a moment. Returns how many it did not take in.
pub fn briefly(store: &mut GameStore, game: GameName, latest: usize) -> Result<usize> {
    let (games, started) = (progress::unreviewed_games(store, game, latest)?, Instant::now());
    for (done, &id) in games.iter().enumerate() {
        // What cannot be stored still serves this run.
        if started.elapsed() > BRIEFLY
            || matches!(review_and_keep(store, id, Some(started + BRIEFLY + GRACE)), Ok(false))
        {
            return Ok(games.len() - done);
        }
    }
    Ok(0)
}

/// Goes through every game, keeping each as it is done. Returns how many there were.
pub fn wholly(store: &mut GameStore) -> Result<usize> {
    let games = [
        progress::unreviewed_games(store, GameName::Solitaire, usize::MAX)?,
        progress::unreviewed_games(store, GameName::Table, usize::MAX)?,
    ]
    .concat();
    let (bar, mut reviewed) = (Progress::new("games"), 0);
    for (done, &id) in (1..).zip(&games) {
        match review_and_keep(store, id, None) {
            // Whoever asks for that game is told what is wrong with it.
            Err(Error::Damaged(..)) => {}
            taken => reviewed += usize::from(taken?),
        }
        bar.show(done, games.len() as u64);
    }
    Ok(reviewed)
}

/// Returns false if the review was given up at the `deadline`.
fn review_and_keep(store: &mut GameStore, id: GameId, deadline: Option<Instant>) -> Result<bool, Error> {
    let game = store.whole_game(GameKey::Id(id))?;
    let (summary, reviewer) = (game.summary().clone(), Reviewer::new(game.session()).without_expert());
    let Some(review) = review::compute(reviewer, deadline) else { return Ok(false) };
    progress::save_review(store, GameKey::Id(id), &summary, &review)?;
    Ok(true)
}
