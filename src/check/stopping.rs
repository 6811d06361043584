//! Why a game stops before its end, and when the checker stops starting new games.

use std::time::Instant;

use super::CheckOptions;
use super::report::{Rule, UnreadReason};
use super::tally::{Requirement, Tally, Violation};
use crate::wording::count;

pub(super) const NO_CRASH: Requirement =
    Requirement::new(Rule::Crash, "game", "The program runs until the game is over.");
pub(super) const NO_HANG: Requirement =
    Requirement::new(Rule::Timeout, "game", "After each answer the program asks its next question, or ends.");

/// A program that has crashed in this many games, and finished none, is not tried again.
const MAX_CRASHES: usize = 3;

/// Why a game was not played to its end.
pub(super) enum EarlyEnd {
    /// The program broke a requirement.
    Violated(Requirement, Violation),
    /// The checker could not follow the program.
    Unread(UnreadReason),
    /// The game shows nothing either way, for example because the checker tried what the program need not allow.
    Abandoned,
}

/// Adds to `tally` how one game ended: whether the program crashed or hung, and any other reason for an `early_end`.
/// A game that was played to its end has `None`.
pub(super) fn record_game_end(early_end: Option<EarlyEnd>, tally: &mut Tally) {
    for requirement in [NO_CRASH, NO_HANG] {
        let is_violated = matches!(&early_end, Some(EarlyEnd::Violated(violated, _)) if *violated == requirement);
        if !is_violated {
            tally.record_obeyed(&requirement);
        }
    }
    match early_end {
        Some(EarlyEnd::Violated(requirement, violation)) => tally.record_violation(&requirement, violation),
        Some(EarlyEnd::Unread(reason)) => tally.mark_unread(reason),
        Some(EarlyEnd::Abandoned) | None => {}
    }
}

/// Whether to start another game. The answer is no if the program is unread, has hung or only ever crashes, or if its
/// time budget is spent. A spent budget is also noted in `tally`.
pub(super) fn may_start_another_game(
    tally: &mut Tally,
    finished_games: usize,
    check_started: Instant,
    options: &CheckOptions,
) -> bool {
    let only_crashes = finished_games == 0 && tally.violation_count(Rule::Crash) >= MAX_CRASHES;
    if tally.is_unread_or_hung() || only_crashes {
        return false;
    }
    if check_started.elapsed() > options.budget {
        let budget = options.budget.as_secs_f64();
        let games = count(finished_games as u64, "game");
        tally.add_note(format!("The time for this program, {budget} s, ran out after {games}. --budget allows more."));
        return false;
    }
    true
}
