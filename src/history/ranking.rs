//! Which games count towards the scores. No other file decides this.

use super::storage::Filter;
use super::summary::Summary;
use crate::wording::GameName;

/// The ranking rule, as it is shown to the person.
pub const RULE: &str = "Stacked decks, deals played before, and play after any help are not ranked.";

/// Matches the games whose cards the person had not seen before, as far as the storage can tell.
fn first_tries(game: GameName) -> Filter {
    Filter { game: Some(game), stacked: Some(false), repeat: Some(false), ..Filter::default() }
}

/// Matches the ranked games of solitaire: first tries that were finished without help.
pub(super) fn solitaire() -> Filter {
    Filter { finished: Some(true), helped: Some(false), ..first_tries(GameName::Solitaire) }
}

/// Matches the table games that have a ranked round. The rounds before the first help stay ranked, so that asking for
/// help cannot take back a loss.
pub(super) fn table() -> Filter {
    Filter { has_round_before_help: Some(true), ..first_tries(GameName::Table) }
}

/// Whether the whole game counts towards the scores.
pub fn is_ranked(game: &Summary) -> bool {
    solitaire().matches(game) || (table().matches(game) && !game.is_helped())
}

/// How many rounds of a table game count towards the scores.
pub fn ranked_rounds(game: &Summary) -> i64 {
    if table().matches(game) { game.outcome_before_help().rounds } else { 0 }
}

/// Whether a hint or a review now would be the game's first help. Advice on a finished game is not help.
pub fn is_first_help(game: &Summary) -> bool {
    !game.outcome.finished && !game.is_helped()
}

/// Whether help now would take the rest of the game out of the scores.
pub fn help_unranks(game: &Summary) -> bool {
    is_first_help(game) && first_tries(game.kind.name()).matches(game)
}
