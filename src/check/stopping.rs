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

/// It takes this many games to say that a program does not crash or hang.
const MIN_GAMES_WITHOUT_CRASH: usize = 10;
/// A program that hangs may do so only now and then, but every hang takes long to wait for.
const MAX_HANGS: usize = 2;

/// Why a game was not played to its end.
pub(super) enum EarlyEnd {
    /// The program broke a requirement.
    Violated(Requirement, Box<Violation>),
    /// The checker could not follow the program.
    Unread(UnreadReason),
}

/// The limits on how long one program is played.
pub(super) struct PlayLimits<'a> {
    options: &'a CheckOptions,
    started: Instant,
}

impl<'a> PlayLimits<'a> {
    pub(super) fn start(options: &'a CheckOptions) -> Self {
        Self { options, started: Instant::now() }
    }

    pub(super) fn has_time_left(&self) -> bool {
        self.started.elapsed() < self.options.budget
    }

    /// Whether to start another game after `games_played`, when the evidence says that more games `would_help` or not.
    /// If a limit ends the check, that is recorded in `tally`.
    pub(super) fn allow_another_game(&self, games_played: usize, would_help: bool, tally: &mut Tally) -> bool {
        let games = count(games_played as u64, "game");
        // A program that hangs before it has ever got anywhere will only do so again.
        let hangs = tally.violation_count(Rule::Timeout);
        if tally.is_unread() || hangs >= MAX_HANGS || (hangs > 0 && hangs == games_played) {
            false
        } else if self.options.games.is_some_and(|limit| games_played >= limit) {
            tally.mark_cut_short(format!("--games ended the check after {games}."));
            false
        } else if self.options.games.is_none() && !would_help {
            false
        } else if games_played > 0 && !self.has_time_left() {
            let budget = self.options.budget.as_secs_f64();
            tally.mark_cut_short(format!("The --budget of {budget} s ran out after {games}."));
            false
        } else {
            true
        }
    }
}

/// Adds to `tally` how one game ended: whether the program crashed or hung, and any other reason for an `early_end`.
/// A game that was played to its end has `None`.
pub(super) fn record_game_end(early_end: Option<EarlyEnd>, tally: &mut Tally) {
    let violated = match early_end {
        Some(EarlyEnd::Unread(reason)) => return tally.mark_unread(reason),
        Some(EarlyEnd::Violated(requirement, violation)) => {
            tally.record_violation(&requirement, *violation);
            Some(requirement)
        }
        None => None,
    };
    for requirement in [NO_CRASH, NO_HANG] {
        if violated.as_ref() != Some(&requirement) {
            tally.record_obeyed(&requirement);
        }
    }
}

/// Records in `tally` if too few games were played to say that the program neither crashes nor hangs.
pub(super) fn require_enough_games(games: usize, tally: &mut Tally) {
    if games < MIN_GAMES_WITHOUT_CRASH {
        for rule in [Rule::Crash, Rule::Timeout] {
            tally.add_unseen(rule, format!("{MIN_GAMES_WITHOUT_CRASH} games"));
        }
    }
}
