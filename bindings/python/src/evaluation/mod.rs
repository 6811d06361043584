//! Measuring a Python policy.
//!
//! The policy plays first, on the caller's thread and many games at a time, while the coach reviews each move. The
//! arena then puts those scores beside the built-in players' scores, so the report is the one that `simulate` would give.

mod contest;
mod policy_games;
mod report;

use pyo3::prelude::*;

pub use self::contest::Contest;
use self::policy_games::PolicyGames;
use self::report::{PlayerDict, ReviewDict, player_dicts};
use crate::arguments::value_error;
use crate::episode::AnalysisDepth;
use crate::interrupt;

/// Plays the contest's deals with `policy` and with the built-in players. Returns each player's results, the policy's
/// first, and the coach's review of the policy's moves.
///
/// `policy` takes the observations and masks of up to `games_at_once` games, and returns a list of actions.
#[pyfunction]
pub fn evaluate(
    contest: &Contest,
    policy: &Bound<'_, PyAny>,
    games_at_once: usize,
    thorough: bool,
) -> PyResult<(Vec<PlayerDict>, ReviewDict)> {
    let depth = if thorough { AnalysisDepth::Thorough } else { AnalysisDepth::Quick };
    let mut games = PolicyGames::new(contest.rules, depth);
    let all_deals: Vec<_> = contest.deals().collect();
    for deals in all_deals.chunks(games_at_once.max(1)) {
        games.play_deals(policy, deals)?;
    }
    let (scores, review) = games.into_scores_and_review();

    let report = interrupt::run_on_worker_thread(policy.py(), |stop| contest.run(scores, stop))?;
    Ok((player_dicts(&report.map_err(value_error)?), review))
}
