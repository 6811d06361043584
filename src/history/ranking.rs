//! Which games count towards the scores. This is the only place that says so.

use super::storage::Filter;
use super::summary::Summary;
use crate::wording::GameName;

/// The policy in words.
pub const RULE: &str = "Stacked decks, deals played before, and play after any help are not ranked.";

/// Games whose cards were new to the person when they began, as far as storage can tell.
fn first_tries(game: GameName) -> Filter {
    Filter { game: Some(game), stacked: Some(false), repeat: Some(false), ..Filter::default() }
}

/// Solitaire counts once it is finished, if it had no help.
pub(super) fn solitaire() -> Filter {
    Filter { finished: Some(true), helped: Some(false), ..first_tries(GameName::Solitaire) }
}

/// A table game counts round by round until it is helped, so that help cannot take back a loss.
pub(super) fn table() -> Filter {
    Filter { unaided_round: Some(true), ..first_tries(GameName::Table) }
}

/// Whether all of the game counts.
pub fn is_ranked(game: &Summary) -> bool {
    solitaire().matches(game) || (table().matches(game) && !game.is_helped())
}

/// How many rounds of a table game count.
pub fn ranked_rounds(game: &Summary) -> i64 {
    if table().matches(game) { game.unaided().rounds } else { 0 }
}

/// Whether the coach's advice, a review included, would be the game's first help.
pub fn is_first_help(game: &Summary) -> bool {
    !game.outcome.finished && !game.is_helped()
}

/// Whether help now would take the rest of the game out of the scores.
pub fn help_unranks(game: &Summary) -> bool {
    is_first_help(game) && first_tries(game.kind.name()).matches(game)
}
