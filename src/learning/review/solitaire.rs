//! The review of a solitaire game, which separates skill from luck.

use serde::Serialize;

use super::{indexes_of_costliest, sum_from_zero};
use crate::cards::{Card, DealNumber};
use crate::coach::solitaire::par;
use crate::history::Record;
use crate::learning::advice::solitaire::Advice;
use crate::learning::advice::{Grade, Pattern};
use crate::solitaire::{Position, Spot};

/// The coach's judgement of a solitaire game. The score splits exactly into `par + luck - mistakes`.
#[derive(Serialize)]
pub struct SolitaireReview {
    pub deal: DealNumber,
    pub finished: bool,
    /// The final score, or in an unfinished game the score to expect.
    pub score: f64,
    /// The score that the coach expects before any card is dealt.
    pub par: f64,
    /// The sum of the luck of all the cards.
    pub luck: f64,
    /// The sum of the costs of all the moves.
    pub mistakes: f64,
    /// How close the moves were to the best moves, from 0 to 100.
    pub accuracy: f64,
    /// The expert's score on the same deal. It is `None` until the game is over, so that it reveals nothing about the
    /// cards to come.
    pub expert_score: Option<u8>,
    pub moves: Vec<ReviewedMove>,
}

/// The coach's judgement of one solitaire move.
#[derive(Serialize)]
pub struct ReviewedMove {
    /// The number of the move, counted from 1.
    pub number: usize,
    pub card: Card,
    pub played: Spot,
    /// The coach's move, or the played move if that cost nothing at all.
    pub best: Spot,
    /// The expected final score after the played move.
    pub value: f64,
    /// How many points lower `value` is than the best move's value.
    pub cost: f64,
    /// How much the move's card raised the expected score when it was turned up.
    pub luck: f64,
    pub grade: Grade,
    /// The kind of mistake, if the move is a mistake that has a name.
    pub pattern: Option<Pattern>,
    pub reason: String,
    #[serde(skip)]
    pub advice: Advice,
}

impl ReviewedMove {
    /// The move to show as the best. If the played move has the grade `Best`, the played move is shown.
    pub fn best_to_show(&self) -> Spot {
        if self.grade == Grade::Best { self.played } else { self.best }
    }
}

/// The terms of `par + luck - mistakes = score`, rounded so that they still add up.
pub struct ScoreBreakdown {
    pub par: f64,
    pub luck: f64,
    pub mistakes: f64,
    pub score: f64,
}

/// Has the coach judge the move `played`. The move's number and luck depend on the earlier moves, so they are left at 0
/// for [`SolitaireReview::new`] to fill in.
pub(super) fn review_move(position: Position, played: Spot) -> ReviewedMove {
    let advice = Advice::of(position);
    let cost = advice.cost(played);
    ReviewedMove {
        number: 0,
        card: position.card(),
        played,
        best: if cost == 0.0 { played } else { advice.best() },
        value: advice.value(played),
        cost,
        luck: 0.0,
        grade: advice.grade(played),
        pattern: advice.pattern(played),
        reason: advice.reason(played),
        advice,
    }
}

impl SolitaireReview {
    /// Builds the review from the judged `moves`: numbers them, works out the luck of each card, and adds
    /// up the totals.
    pub(super) fn new(record: &Record, mut moves: Vec<ReviewedMove>, expert_score: Option<u8>) -> Self {
        let mut expected_score = par();
        for (index, reviewed) in moves.iter_mut().enumerate() {
            reviewed.number = index + 1;
            reviewed.luck = reviewed.advice.analysis().best().value() - expected_score;
            expected_score = reviewed.value;
        }
        let finished = record.outcome.finished;
        Self {
            deal: record.deal.number(),
            finished,
            score: if finished { record.outcome.score as f64 } else { expected_score },
            par: par(),
            luck: sum_from_zero(moves.iter().map(|reviewed| reviewed.luck)),
            mistakes: sum_from_zero(moves.iter().map(|reviewed| reviewed.cost)),
            accuracy: accuracy(&moves),
            expert_score,
            moves,
        }
    }

    /// Par, luck, mistakes and score, rounded to this many `decimals`. Luck is adjusted so that the terms still add up.
    pub fn score_breakdown(&self, decimals: u8) -> ScoreBreakdown {
        let scale = 10f64.powi(decimals.into());
        let round = |term: f64| (term * scale).round() / scale;
        let par = round(self.par);
        let mistakes = round(self.mistakes);
        let score = round(self.score);
        ScoreBreakdown { par, luck: score - par + mistakes, mistakes, score }
    }

    /// The indexes in `moves` of the three costliest moves, costliest first. A move with the grade `Best` is left out.
    pub fn costliest_indexes(&self) -> Vec<usize> {
        indexes_of_costliest(self.moves.iter().map(|reviewed| (reviewed.cost, reviewed.grade)))
    }
}

/// The mean of `100 × e^(−cost)` over the moves in which the player had a choice. With no such move, the result is 100.
fn accuracy(moves: &[ReviewedMove]) -> f64 {
    let choices: Vec<_> = moves.iter().filter(|reviewed| reviewed.advice.position().moves().count() > 1).collect();
    let total_shortfall = sum_from_zero(choices.iter().map(|reviewed| 1.0 - (-reviewed.cost).exp()));
    100.0 * (1.0 - total_shortfall / choices.len().max(1) as f64)
}
