//! Reviewing the games that the coach has not been through, for `scores` and `practice`.

use std::time::{Duration, Instant};

use anyhow::Result;
use blackjack::play::review::Reviewer;
use blackjack::play::{Error, GameKey, Keeper};

use super::review;
use crate::terminal::Progress;

/// How long a command that should answer at once spends on it.
pub const BRIEFLY: Duration = Duration::from_millis(400);

/// How many games have been reviewed, and how many were not reached.
pub struct CaughtUp {
    pub reviewed: usize,
    pub left: usize,
}

/// Goes back through the `latest` games, and starts on none after `patience`. Each is kept as it is done.
pub fn run(keeper: &mut Keeper, latest: usize, patience: Duration) -> Result<CaughtUp> {
    let (games, started, bar) = (keeper.unreviewed(latest)?, Instant::now(), Progress::new("games"));
    let mut caught_up = CaughtUp { reviewed: 0, left: games.len() };
    for key in games.iter().take_while(|_| started.elapsed() < patience).map(|&id| GameKey::Id(id)) {
        caught_up.left -= 1;
        let (summary, reviewer) = match keeper.whole_game(key) {
            Ok(game) => (game.summary().clone(), Reviewer::new(game.session()).without_expert()),
            // Whoever asks for that game is told what is wrong with it.
            Err(Error::Damaged(..)) => continue,
            Err(error) => return Err(error.into()),
        };
        keeper.keep_findings(key, &summary, &review::compute(reviewer));
        caught_up.reviewed += 1;
        bar.show((games.len() - caught_up.left) as u64, games.len() as u64);
    }
    Ok(caught_up)
}
