//! Decides which kind of mistake a table move is.

use super::reason::MIN_NOTABLE_CHANGE;
use crate::coach::table::Analysis;
use crate::learning::advice::{Grade, Pattern};
use crate::table::{Move, Position};

/// The kind of mistake that `played` is. Returns `None` for a good move. Every other legal move has a pattern.
pub fn mistake_pattern(position: &Position, analysis: &Analysis, played: Move) -> Option<Pattern> {
    if Grade::of_chips(analysis.cost(played)).is_good() {
        return None;
    }
    let best = analysis.best();
    let win_chance = analysis.rating_of(played)?.outlook().win_chance();
    let wins_more_than_best = win_chance - best.outlook().win_chance() >= MIN_NOTABLE_CHANGE;
    let pattern = match (played, best.choice()) {
        (Move::Bet(bet), Move::Bet(best_bet)) => {
            let is_too_high = bet > best_bet;
            // With a top winner, only the cards that are left can make it right to bet high when hunted, or low when a
            // bot is hunted. A bet that ignores those cards is a miscount.
            match position.top_winner() {
                None if is_too_high => Pattern::HighBid,
                None => Pattern::LowBid,
                Some(seat) if seat == position.seat() && is_too_high => Pattern::HuntedBet,
                Some(seat) if seat == position.seat() => Pattern::Miscount,
                Some(_) if !is_too_high => Pattern::TimidBet,
                Some(_) if wins_more_than_best && win_chance > 0.5 => Pattern::CostlyWin,
                Some(_) => Pattern::Miscount,
            }
        }
        _ if wins_more_than_best => Pattern::CostlyWin,
        (Move::Hit, _) => Pattern::LateHold,
        _ => Pattern::EarlyHold,
    };
    Some(pattern)
}
