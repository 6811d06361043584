//! The review of a table game, which counts the chips that mistakes gave away.

use serde::Serialize;

use super::{indexes_of_costliest, sum_from_zero};
use crate::cards::{Card, DealNumber};
use crate::history::Record;
use crate::learning::advice::table::Judgement;
use crate::learning::advice::{Grade, Pattern};
use crate::table::{Move, Seat};

/// The coach's judgement of a table game.
#[derive(Serialize)]
pub struct TableReview {
    pub deal: DealNumber,
    pub finished: bool,
    pub rounds: i64,
    /// The person's balance.
    pub score: i64,
    /// The total cost of the person's bets, in chips.
    pub lost_in_bets: f64,
    /// The total cost of the person's hits and holds, in chips.
    pub lost_in_play: f64,
    pub moves: Vec<ReviewedMove>,
    #[serde(skip)]
    pub(in crate::learning) part: Part,
}

/// Which of a game's decisions a review has judged.
#[derive(Clone, Copy)]
pub(in crate::learning) struct Part {
    /// How many decisions come before the review's first.
    pub(in crate::learning) skipped: usize,
    /// Whether the review goes on to the end of the game.
    pub(in crate::learning) is_last: bool,
}

/// The coach's judgement of one bet, hit or hold.
#[derive(Serialize)]
pub struct ReviewedMove {
    /// The number of the move among the person's decisions, counted from 1.
    pub number: usize,
    /// The number of the round, counted from 1.
    pub round: u64,
    /// The person's cards before the move. The list is empty for a bet.
    pub hand: Vec<Card>,
    pub played: Move,
    /// The coach's move, or the played move if that cost nothing at all.
    pub best: Move,
    /// How many chips less the played move is worth than the best move.
    pub cost: f64,
    pub grade: Grade,
    /// The way in which the move breaks a rule, if a rule explains its cost.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pattern: Option<Pattern>,
    pub reason: String,
    #[serde(skip)]
    pub judgement: Judgement,
    /// The person's balance before this round.
    #[serde(skip)]
    pub balance: i64,
}

impl ReviewedMove {
    /// The move to show as the best. If the played move has the grade `Best`, the played move is shown.
    pub fn best_to_show(&self) -> Move {
        if self.grade == Grade::Best { self.played } else { self.best }
    }
}

/// Puts a `judgement` into the form of a review, as the move with this `number` and `round`. `balance` is the person's
/// balance before that round.
pub(super) fn review_move(judgement: Judgement, number: usize, round: u64, balance: i64) -> ReviewedMove {
    ReviewedMove {
        number,
        round,
        hand: judgement.position.player(Seat::Player1).hand().cards().to_vec(),
        played: judgement.played,
        best: judgement.best,
        cost: judgement.cost,
        grade: judgement.grade(),
        pattern: judgement.pattern(),
        reason: judgement.reason(),
        judgement,
        balance,
    }
}

impl TableReview {
    /// Builds the review from the judged `moves`, and adds up what the bets and the other moves cost.
    pub(super) fn new(record: &Record, moves: Vec<ReviewedMove>, part: Part) -> Self {
        let bets = moves.iter().filter(|reviewed| reviewed.hand.is_empty());
        let hits_and_holds = moves.iter().filter(|reviewed| !reviewed.hand.is_empty());
        Self {
            deal: record.deal.number(),
            finished: record.outcome.finished,
            rounds: record.outcome.rounds,
            score: record.outcome.score,
            lost_in_bets: sum_from_zero(bets.map(|reviewed| reviewed.cost)),
            lost_in_play: sum_from_zero(hits_and_holds.map(|reviewed| reviewed.cost)),
            moves,
            part,
        }
    }

    /// The indexes in `moves` of the three costliest moves, costliest first. A move with the grade `Best` is left out.
    pub fn costliest_indexes(&self) -> Vec<usize> {
        indexes_of_costliest(self.moves.iter().map(|reviewed| (reviewed.cost, reviewed.grade)))
    }
}
