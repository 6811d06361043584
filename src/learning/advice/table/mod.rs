//! Advice on table moves. No sentence here may look like a line of the course protocol.
//!
//! The dealer tries to beat one player in each round. That player is the "target", and is said to be "hunted".

mod hint;
mod judgement;
mod reason;
#[cfg(test)]
mod tests;

pub use self::hint::{Hint, hint};
pub use self::judgement::Judgement;
use super::Grade;
use crate::coach::table::analyze;
use crate::table::{Move, Position};

/// The words for a table move, such as `bet 30`, `hit` or `hold`.
pub fn move_name(choice: Move) -> String {
    match choice {
        Move::Bet(bet) => format!("bet {bet}"),
        action => action.to_string(),
    }
}

/// Writes what a move costs, as in `2.5 chips`.
pub fn cost_in_chips(cost: f64) -> String {
    format!("{cost:.1} chips")
}

/// A sentence that says what a move cost and which move was best. It gives no reason.
pub fn verdict(judgement: &Judgement) -> String {
    let played = move_name(judgement.played);
    let cost = cost_in_chips(judgement.cost);
    match judgement.grade() {
        Grade::Best => format!("Coach: {played} was best."),
        grade => format!("Coach: {played} cost {cost} ({grade}); {} was best.", move_name(judgement.best)),
    }
}

/// Analyzes `position`, and returns what the coach says after `played`: the verdict, and a reason if a move was better.
pub fn comment(position: &Position, played: Move) -> String {
    let judgement = Judgement::of(position, &analyze(position), played);
    match judgement.grade() {
        Grade::Best => verdict(&judgement),
        _ => format!("{} {}", verdict(&judgement), judgement.reason()),
    }
}
