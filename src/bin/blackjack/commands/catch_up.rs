//! Reviewing the games that the coach has not been through, for `scores` and `practice`.

use std::time::{Duration, Instant};

use anyhow::Result;
use blackjack::play::review::Reviewer;
use blackjack::play::{Error, GameId, GameKey, Keeper};

use super::review;
use crate::terminal::Progress;

/// How long a command that should answer at once spends on it.
const BRIEFLY: Duration = Duration::from_millis(400);

/// Goes back through the `latest` games for a moment. Returns how many it did not reach.
pub fn briefly(keeper: &mut Keeper, latest: usize) -> Result<usize> {
    let (games, started) = (keeper.unreviewed(latest)?, Instant::now());
    for (done, &id) in games.iter().enumerate() {
        if started.elapsed() > BRIEFLY {
            return Ok(games.len() - done);
        }
        // What cannot be stored still serves this run.
        let _ = take_in(keeper, id);
    }
    Ok(0)
}

/// Goes through every game, keeping each as it is done. Returns how many there were.
pub fn wholly(keeper: &mut Keeper) -> Result<usize> {
    let (games, bar, mut reviewed) = (keeper.unreviewed(usize::MAX)?, Progress::new("games"), 0);
    for (done, &id) in (1..).zip(&games) {
        match take_in(keeper, id) {
            // Whoever asks for that game is told what is wrong with it.
            Err(Error::Damaged(..)) => {}
            taken => reviewed += taken.map(|()| 1)?,
        }
        bar.show(done, games.len() as u64);
    }
    Ok(reviewed)
}

fn take_in(keeper: &mut Keeper, id: GameId) -> Result<(), Error> {
    let game = keeper.whole_game(GameKey::Id(id))?;
    let (summary, review) = (game.summary().clone(), review::compute(Reviewer::new(game.session()).without_expert()));
    Ok(keeper.keep_findings(GameKey::Id(id), &summary, &review)?)
}
