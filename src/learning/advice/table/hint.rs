//! A hint at the table: the best move, the chance of winning, the dealer's target, and the reason.

use super::{may_be_outbid, move_name, reason, whole_percent};
use crate::coach::order::sort_highest_first;
use crate::coach::table::Analysis;
use crate::learning::advice::Grade;
use crate::table::{Move, Position, Seat};

/// A chance with a larger standard error than this is shown without decimals.
const MAX_ERROR_FOR_DECIMALS: f64 = 0.003;
/// A smaller chance than this would be shown as 0%, so it is left out.
const MIN_VISIBLE_CHANCE: f64 = 0.005;

/// The coach's advice on a table position, as sentences.
#[derive(Clone, Debug)]
pub struct Hint {
    best: Move,
    /// A sentence on the chance of winning the round.
    odds: String,
    /// A sentence on whom the dealer hunts.
    target: String,
    /// Why the best move is best.
    reason: String,
    /// Whether the bots may answer the best bet with a higher one. That would change the dealer's target, so the bet's
    /// value is only rough.
    may_be_outbid: bool,
}

impl Hint {
    /// The whole hint in three lines: the best move with the chance of winning, the dealer's target, and the reason.
    pub fn lines(&self) -> [String; 3] {
        [format!("Best: {}. {}", move_name(self.best), self.odds), self.target.clone(), self.reason.clone()]
    }

    /// The hint in two lines for a web page, which has little room and already shows the dealer's target.
    ///
    /// A bet is called roughly the best if the bots may bet more than it on purpose.
    pub fn short_lines(&self) -> Vec<String> {
        let [best, _, reason] = self.lines();
        if self.may_be_outbid {
            vec![format!("Best, roughly: {}.", move_name(self.best)), reason]
        } else {
            vec![best, reason]
        }
    }

    /// The explanation to show after the verdict on `played`. If `played` is not the coach's move but is as good, the
    /// reason for the coach's move is left out, because it would contradict the verdict.
    pub fn explanation_after_verdict(&self, played: Move, grade: Grade) -> String {
        let Self { best, odds, target, reason, .. } = self;
        if *best == played || grade != Grade::Best {
            return format!("{odds} {target} {reason}");
        }
        match best {
            // The odds and the target belong to the best bet, and may be wrong for the bet that was played.
            Move::Bet(_) => String::new(),
            Move::Hit | Move::Hold => format!("{odds} {target}"),
        }
    }
}

/// Puts the coach's `analysis` of `position` into the sentences of a hint.
pub fn hint(position: &Position, analysis: &Analysis) -> Hint {
    Hint {
        best: analysis.best().choice(),
        odds: describe_odds(analysis),
        target: describe_target(position, analysis),
        reason: reason::explain_best(position, analysis),
        may_be_outbid: may_be_outbid(position),
    }
}

/// A sentence on the chance of winning the round: after the best bet, or after hitting and after holding.
fn describe_odds(analysis: &Analysis) -> String {
    let is_rough = analysis.max_error_of_win_chances() > MAX_ERROR_FOR_DECIMALS;
    let percent = |chance: f64| {
        if is_rough { format!("about {}", whole_percent(chance)) } else { format!("{:.1}%", 100.0 * chance) }
    };
    if let Move::Bet(_) = analysis.best().choice() {
        return format!("If you then play to win, your chance is {}.", percent(analysis.best_chance()));
    }
    let chance_after = |choice| percent(analysis.rating_of(choice).and_then(|rated| rated.win()).unwrap_or_default());
    let exact = if analysis.is_exact() { " (exact)" } else { "" };
    format!(
        "Chance of winning{exact}: {} by hitting, {} by holding.",
        chance_after(Move::Hit),
        chance_after(Move::Hold)
    )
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
    let warning = if may_be_outbid(position) { " These bots see your hand first, and may outbid you." } else { "" };
    format!("Chance of being hunted, as highest bidder: {}.{warning}", listed.join(", "))
}
