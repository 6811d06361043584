//! Table advice. None of it may read like a line of the course protocol.

mod fault;
mod reason;
#[cfg(test)]
mod tests;

pub use self::fault::pattern;
use crate::coach::order::sort_highest_first;
use crate::coach::table::{Analysis, analyze_until};
use crate::table::{Move, Position, Seat};

use super::Grade;

/// What a review says of its own figures.
pub const ESTIMATES: &str = "Costs are estimates: a large one can be off by 2 or 3 chips.";

/// As in `bet 30`, `hit` and `hold`.
pub fn name(choice: Move) -> String {
    match choice {
        Move::Bet(bet) => format!("bet {bet}"),
        action => action.to_string(),
    }
}

fn percent(chance: f64) -> String {
    format!("{:.1}%", 100.0 * chance)
}

fn whole_percent(chance: f64) -> String {
    format!("{:.0}%", 100.0 * chance)
}

/// The shares of the coach's playouts to try for a review, in which most grades are soon beyond doubt.
const REVIEW_SHARES: [f32; 2] = [1.0 / 40.0, 1.0 / 7.0];
/// The share to try for advice during a game. A chance then has a standard error of at most 0.002.
const ADVICE_SHARES: [f32; 1] = [1.0 / 4.0];
/// A chance with a larger standard error is told to the nearest percent.
const ROUGH_ERROR: f64 = 0.003;

/// The coach's analysis, carried only as far as the grade of `played` is in doubt.
pub fn analysis_to_grade(position: &Position, played: Move) -> Analysis {
    analyze_until(position, &REVIEW_SHARES, |analysis| has_sure_grade(analysis, played))
}

/// The same with closer figures, for a comment on `played`.
pub fn analysis_to_comment(position: &Position, played: Move) -> Analysis {
    analyze_until(position, &ADVICE_SHARES, |analysis| has_sure_grade(analysis, played))
}

/// The coach's analysis, carried as far as its best move is in doubt.
pub fn analysis_to_hint(position: &Position) -> Analysis {
    analyze_until(position, &ADVICE_SHARES, |analysis| has_sure_grade(analysis, analysis.best().choice()))
}

fn has_sure_grade(analysis: &Analysis, choice: Move) -> bool {
    let (least, most) = analysis.cost_range(choice).into_inner();
    Grade::of_chips(least) == Grade::of_chips(most)
}

/// What a move cost, without the reason.
pub fn verdict(analysis: &Analysis, choice: Move) -> String {
    let (cost, best) = (analysis.cost(choice), name(analysis.best().choice()));
    match Grade::of_chips(cost) {
        Grade::Best => format!("Coach: {} was best.", name(choice)),
        grade => format!("Coach: {} cost {cost:.1} chips ({grade}); {best} was best.", name(choice)),
    }
}

/// What the coach says after a move.
pub(super) fn comment(position: &Position, analysis: &Analysis, choice: Move) -> String {
    match Grade::of_chips(analysis.cost(choice)) {
        Grade::Best => verdict(analysis, choice),
        _ => format!("{} {}", verdict(analysis, choice), reason_for(position, analysis, choice)),
    }
}

/// The coach's view of a position.
#[derive(Clone, Debug)]
pub struct Hint {
    best: Move,
    odds: String,
    target: String,
    may_be_outbid: bool,
    reason: String,
}

impl Hint {
    /// The best move with the odds, the target, and the reason.
    pub fn lines(&self) -> [String; 3] {
        [format!("Best: {}. {}", name(self.best), self.odds), self.target.clone(), self.reason.clone()]
    }

    /// The same for a page, which has little room and shows the target itself.
    pub fn in_brief(&self) -> Vec<String> {
        let [best, _, reason] = self.lines();
        vec![if self.may_be_outbid { format!("Best, roughly: {}.", name(self.best)) } else { best }, reason]
    }

    /// What to add to the verdict on a move, which names the best. If the move was another but as good,
    /// the reason for the best would contradict that verdict.
    pub fn after_verdict(&self, played: Move, grade: Grade) -> String {
        let Self { best, odds, target, reason, .. } = self;
        match best {
            _ if *best == played || grade != Grade::Best => format!("{odds} {target} {reason}"),
            // A bet's odds and target are those of the best bet.
            Move::Bet(_) => String::new(),
            _ => format!("{odds} {target}"),
        }
    }
}

pub fn hint(position: &Position, analysis: &Analysis) -> Hint {
    let best = analysis.best().choice();
    let is_rough = analysis.error_of_chances() > ROUGH_ERROR;
    let told = |chance| if is_rough { format!("about {}", whole_percent(chance)) } else { percent(chance) };
    let win = |choice| told(analysis.rating_of(choice).and_then(|rated| rated.win()).unwrap_or_default());
    let odds = match best {
        Move::Bet(_) => format!("If you then play to win, your chance is {}.", told(analysis.best_chance())),
        _ => {
            let exact = if analysis.is_exact() { " (exact)" } else { "" };
            format!("Chance of winning{exact}: {} by hitting, {} by holding.", win(Move::Hit), win(Move::Hold))
        }
    };
    Hint {
        best,
        odds,
        target: target(position, analysis),
        may_be_outbid: may_be_outbid(position),
        reason: reason::of_best(position, analysis),
    }
}

/// Why `choice` is the best move, or how the best compares with it.
pub fn reason_for(position: &Position, analysis: &Analysis, choice: Move) -> String {
    match analysis.rating_of(choice).filter(|_| choice != analysis.best().choice()) {
        Some(other) => reason::against(position, analysis, other),
        None => reason::of_best(position, analysis),
    }
}

/// Whether it is a bet that bots such as the expert may answer by outbidding. Its value is then known only to a chip or two.
fn may_be_outbid(position: &Position) -> bool {
    let is_bet = position.player(position.seat()).bet().is_none();
    is_bet
        && position.top_winner().is_none()
        && position.player(Seat::Bot2).strategy().is_some_and(|bot| !bot.has_habit())
}

/// Whether a move is a mistake or worse by more than the noise of sampling. A bet that may be outbid is too rough to tell.
pub(in crate::learning) fn is_sure_mistake(position: &Position, analysis: &Analysis, choice: Move) -> bool {
    !may_be_outbid(position) && Grade::of_chips(*analysis.cost_range(choice).start()) >= Grade::Mistake
}

fn target(position: &Position, analysis: &Analysis) -> String {
    let who = |seat: Seat| if seat == position.seat() { "you".into() } else { seat.to_string() };
    let mut chances: Vec<_> = Seat::ALL.into_iter().zip(analysis.target_chances()).filter(|c| c.1 >= 0.005).collect();
    sort_highest_first(&mut chances, |chance| chance.1);
    match (position.top_winner(), &chances[..]) {
        (Some(seat), _) => format!("The dealer hunts {}, as top winner.", who(seat)),
        (None, &[(seat, _)]) => format!("The dealer should hunt {}, as highest bidder.", who(seat)),
        _ => {
            let odds: Vec<_> =
                chances.iter().map(|&(seat, chance)| format!("{} {}", who(seat), whole_percent(chance))).collect();
            let outbidding =
                if may_be_outbid(position) { " These bots see your hand first, and may outbid you." } else { "" };
            format!("Chance of being hunted, as highest bidder: {}.{outbidding}", odds.join(", "))
        }
    }
}
