//! Which kind of mistake a table move is.

use super::reason::TELLING_CHANGE;
use crate::coach::table::Analysis;
use crate::learning::advice::{Grade, Pattern};
use crate::table::{Move, Position};

/// `None` for a good move. Every other has a pattern.
pub fn pattern(position: &Position, analysis: &Analysis, played: Move) -> Option<Pattern> {
    if Grade::of_chips(analysis.cost(played)).is_good() {
        return None;
    }
    let (best, win) = (analysis.best(), analysis.rating_of(played)?.outlook().win());
    let wins_more = win - best.outlook().win() >= TELLING_CHANGE;
    let (Move::Bet(bet), Move::Bet(best_bet)) = (played, best.choice()) else {
        return Some(match played {
            _ if wins_more => Pattern::CostlyWin,
            Move::Hit => Pattern::LateHold,
            _ => Pattern::EarlyHold,
        });
    };
    let is_hunted = position.top_winner().map(|seat| seat == position.seat());
    Some(match (is_hunted, bet > best_bet) {
        (None, true) => Pattern::HighBid,
        (None, false) => Pattern::LowBid,
        (Some(true), true) => Pattern::HuntedBet,
        (Some(false), false) => Pattern::TimidBet,
        (Some(false), true) if wins_more && win > 0.5 => Pattern::CostlyWin,
        // Only the cards that are left can make it right to bet high when hunted, or low when not.
        (Some(_), _) => Pattern::Miscount,
    })
}
