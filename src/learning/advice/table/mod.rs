//! Advice on table moves. No sentence here may look like a line of the course protocol.
//!
//! The dealer tries to beat one player in each round. That player is the "target", and is said to be "hunted".

mod classify;
mod hint;
mod reason;
#[cfg(test)]
mod tests;

pub use self::classify::mistake_pattern;
pub use self::hint::{Hint, hint};
use super::Grade;
use crate::coach::table::{Analysis, analyze_until};
use crate::table::{Bot, Move, Position, Seat};

/// The note that a review shows about its own numbers.
pub const ESTIMATES_NOTE: &str = "Costs are estimates: a large one can be off by 2 or 3 chips.";

/// The shares of the coach's playouts that a review tries before it uses them all. Most grades are soon certain.
const REVIEW_SHARES: [f32; 2] = [1.0 / 40.0, 1.0 / 7.0];
/// The share of the playouts that advice during a game tries first.
/// A chance then has a standard error of at most 0.002.
const ADVICE_SHARES: [f32; 1] = [1.0 / 4.0];

/// The words for a table move, such as `bet 30`, `hit` or `hold`.
pub fn move_name(choice: Move) -> String {
    match choice {
        Move::Bet(bet) => format!("bet {bet}"),
        action => action.to_string(),
    }
}

/// Writes a chance from 0 to 1 as a percentage without decimals, such as `38%`.
fn whole_percent(chance: f64) -> String {
    format!("{:.0}%", 100.0 * chance)
}

/// A quick analysis for a review. The coach stops as soon as the grade of `played` is certain.
pub fn analysis_to_grade(position: &Position, played: Move) -> Analysis {
    analyze_until(position, &REVIEW_SHARES, |analysis| has_sure_grade(analysis, played))
}

/// An analysis whose numbers are precise enough to show. The coach stops early if the grade of `played` is certain.
pub fn analysis_to_comment(position: &Position, played: Move) -> Analysis {
    analyze_until(position, &ADVICE_SHARES, |analysis| has_sure_grade(analysis, played))
}

/// An analysis for a hint. The coach stops early if it is certain which move is best.
pub fn analysis_to_hint(position: &Position) -> Analysis {
    analyze_until(position, &ADVICE_SHARES, |analysis| has_sure_grade(analysis, analysis.best().choice()))
}

/// Whether more playouts are unlikely to change the grade of `choice`.
fn has_sure_grade(analysis: &Analysis, choice: Move) -> bool {
    let likely_costs = analysis.cost_range(choice);
    Grade::of_chips(*likely_costs.start()) == Grade::of_chips(*likely_costs.end())
}

/// A sentence that says what `choice` cost and which move was best. It gives no reason.
pub fn verdict(analysis: &Analysis, choice: Move) -> String {
    let cost = analysis.cost(choice);
    let best = move_name(analysis.best().choice());
    match Grade::of_chips(cost) {
        Grade::Best => format!("Coach: {} was best.", move_name(choice)),
        grade => format!("Coach: {} cost {cost:.1} chips ({grade}); {best} was best.", move_name(choice)),
    }
}

/// Analyzes `position`, and returns what the coach says after `played`: the verdict, and a reason if a move was better.
pub(super) fn comment(position: &Position, played: Move) -> String {
    let analysis = analysis_to_comment(position, played);
    match Grade::of_chips(analysis.cost(played)) {
        Grade::Best => verdict(&analysis, played),
        _ => format!("{} {}", verdict(&analysis, played), reason_for(position, &analysis, played)),
    }
}

/// Says why `choice` is the best move. If another move is best, says how that move compares with `choice`.
pub fn reason_for(position: &Position, analysis: &Analysis, choice: Move) -> String {
    match analysis.rating_of(choice) {
        Some(other) if choice != analysis.best().choice() => reason::compare_best_with(position, analysis, other),
        _ => reason::explain_best(position, analysis),
    }
}

/// Whether the player must now bet, and the bots may answer by betting more, as the expert does. The value of such a
/// bet is known only to a chip or two.
fn may_be_outbid(position: &Position) -> bool {
    let must_bet = position.player_to_move().bet().is_none();
    let bots_react = position.player(Seat::Bot2).strategy().is_some_and(Bot::is_played_by_coach);
    must_bet && position.top_winner().is_none() && bots_react
}

/// Whether `choice` is a mistake or a blunder, even after allowing for the noise of sampling. A bet that the bots may
/// outbid never counts, because its value is too rough.
pub(in crate::learning) fn is_sure_mistake(position: &Position, analysis: &Analysis, choice: Move) -> bool {
    !may_be_outbid(position) && Grade::of_chips(*analysis.cost_range(choice).start()) >= Grade::Mistake
}
