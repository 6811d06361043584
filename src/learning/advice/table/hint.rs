//! A hint at the table: the best move, the chance of winning, the dealer's target, and the reason.

use super::{Judgement, move_name};
use crate::coach::order::sort_highest_first;
use crate::coach::table::Analysis;
use crate::table::{Move, Position, Seat};

/// A smaller chance than this would be shown as 0%, so it is left out.
const MIN_VISIBLE_CHANCE: f64 = 0.005;

/// The coach's advice on a table position, as sentences.
#[derive(Clone, Debug)]
pub struct Hint {
    best: Move,
    /// For hit or hold, a sentence on the chance of winning the round.
    odds: Option<String>,
    /// A sentence on whom the dealer hunts.
    target: String,
    /// Why the best move is best.
    reason: String,
}

impl Hint {
    /// The whole hint in three lines: the best move, the reason, and the dealer's target with the chances of winning.
    pub fn lines(&self) -> [String; 3] {
        let [best, reason] = self.short_lines();
        let odds = self.odds.as_ref().map(|odds| format!(" {odds}")).unwrap_or_default();
        [best, reason, format!("{}{odds}", self.target)]
    }

    /// The best move and the reason, for a web page, which has little room and already shows the dealer's target.
    pub fn short_lines(&self) -> [String; 2] {
        [format!("Best: {}.", move_name(self.best)), self.reason.clone()]
    }
}

/// Puts the coach's `analysis` of `position` into the sentences of a hint.
pub fn hint(position: &Position, analysis: &Analysis) -> Hint {
    let best = analysis.best().choice();
    let reason = Judgement::of(position, analysis, best).reason();
    Hint { best, odds: describe_odds(analysis), target: describe_target(position, analysis), reason }
}

/// Writes a chance from 0 to 1 as a percentage without decimals, such as `38%`.
fn whole_percent(chance: f64) -> String {
    format!("{}%", (100.0 * chance).round())
}

/// A sentence on the chance of winning the round after hitting and after holding. Returns `None` for a bet.
fn describe_odds(analysis: &Analysis) -> Option<String> {
    let chance_after = |choice| analysis.rating_of(choice)?.win().map(whole_percent);
    Some(format!(
        "Chance of winning: {} by hitting, {} by holding.",
        chance_after(Move::Hit)?,
        chance_after(Move::Hold)?
    ))
}

/// Says whom the dealer hunts in this round. If that depends on bets still to come, gives each player's chance.
fn describe_target(position: &Position, analysis: &Analysis) -> String {
    let player_name = |seat: Seat| if seat == position.seat() { "you".into() } else { seat.to_string() };
    if let Some(seat) = position.top_winner() {
        return format!("The dealer hunts {}, as top winner.", player_name(seat));
    }
    let mut chances: Vec<_> = Seat::ALL.into_iter().zip(analysis.target_chances()).collect();
    chances.retain(|&(_, chance)| chance >= MIN_VISIBLE_CHANCE);
    sort_highest_first(&mut chances, |&(_, chance)| chance);
    if let [(seat, _)] = chances[..] {
        return format!("The dealer should hunt {}, as highest bidder.", player_name(seat));
    }
    let listed: Vec<_> =
        chances.iter().map(|&(seat, chance)| format!("{} {}", player_name(seat), whole_percent(chance))).collect();
    format!("Chance of being hunted, as highest bidder: {}.", listed.join(", "))
}
