//! A table game's review: the chips given away.

use serde::Serialize;

use super::sum;
use crate::cards::{Card, DealNumber};
use crate::history::Record;
use crate::learning::advice::{self, Grade, Pattern};
use crate::table::{Move, Position, Seat};

#[derive(Serialize)]
pub struct Review {
    pub deal: DealNumber,
    pub finished: bool,
    pub rounds: i64,
    /// The person's balance.
    pub score: i64,
    pub lost_in_bets: f64,
    pub lost_in_play: f64,
    pub moves: Vec<ReviewedMove>,
}

#[derive(Serialize)]
pub struct ReviewedMove {
    pub round: u64,
    /// Empty for a bet.
    pub hand: Vec<Card>,
    pub played: Move,
    pub best: Move,
    pub cost: f64,
    pub grade: Grade,
    #[serde(skip)]
    pub position: Position,
    /// The kind of mistake, unless the move was good.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pattern: Option<Pattern>,
    /// Whether it is a mistake or worse by more than the noise of sampling.
    #[serde(skip)]
    pub is_sure_mistake: bool,
    /// A hint from the review's own analysis, which is rougher than one during the game.
    #[serde(skip)]
    pub hint: advice::table::Hint,
    /// The person's balance before this round.
    #[serde(skip)]
    pub balance: i64,
}

impl ReviewedMove {
    /// The move to show as the best: the one played, if that was as good as makes no difference.
    pub fn best_shown(&self) -> Move {
        if self.grade == Grade::Best { self.played } else { self.best }
    }
}

pub(super) fn judge(position: Position, played: Move, round: u64, balance: i64) -> ReviewedMove {
    let analysis = advice::table::analysis_to_grade(&position, played);
    let (cost, hint) = (analysis.cost(played), advice::table::hint(&position, &analysis));
    let best = if cost == 0.0 { played } else { analysis.best().choice() };
    let hand = position.player(Seat::Player1).hand().cards().to_vec();
    let (grade, pattern) = (Grade::of_chips(cost), advice::table::pattern(&position, &analysis, played));
    let is_sure_mistake = advice::table::is_sure_mistake(&position, &analysis, played);
    ReviewedMove { round, hand, played, best, cost, grade, pattern, is_sure_mistake, position, hint, balance }
}

impl Review {
    pub(super) fn new(record: &Record, moves: Vec<ReviewedMove>) -> Self {
        let lost = |in_bets| sum(moves.iter().filter(|each| each.hand.is_empty() == in_bets).map(|each| each.cost));
        Self {
            deal: record.deal.number(),
            finished: record.outcome.finished,
            rounds: record.outcome.rounds,
            score: record.outcome.score,
            lost_in_bets: lost(true),
            lost_in_play: lost(false),
            moves,
        }
    }

    /// The places in `moves` of the costliest few.
    pub fn costliest(&self) -> Vec<usize> {
        super::costliest(&self.moves, |each| (each.cost, each.grade))
    }
}
