//! A solitaire game's review: skill told from luck.

use crate::cards::{Card, DealNumber};
use crate::coach::solitaire::par;
use crate::solitaire::{Position, Spot};
use serde::Serialize;

use super::sum;
use crate::history::Record;
use crate::learning::advice::Grade;
use crate::learning::advice::Pattern;
use crate::learning::advice::solitaire::Advice;

#[derive(Serialize)]
pub struct Review {
    pub deal: DealNumber,
    pub finished: bool,
    /// `par + luck - mistakes`: the final score, or in an unfinished game the score to expect.
    pub score: f64,
    pub par: f64,
    pub luck: f64,
    pub mistakes: f64,
    /// From 0 to 100.
    pub accuracy: f64,
    /// `None` until the game is over, because it would tell of the cards to come.
    pub expert_score: Option<u8>,
    pub moves: Vec<ReviewedMove>,
}

#[derive(Serialize)]
pub struct ReviewedMove {
    pub number: usize,
    pub card: Card,
    pub played: Spot,
    pub best: Spot,
    /// The expected final score after the move played.
    pub value: f64,
    pub cost: f64,
    /// How much this card raised the expected score when it was turned up.
    pub luck: f64,
    pub grade: Grade,
    pub pattern: Option<Pattern>,
    pub reason: String,
    #[serde(skip)]
    pub advice: Advice,
}

impl ReviewedMove {
    /// The move to show as the best: the one played, if that was as good as makes no difference.
    pub fn best_shown(&self) -> Spot {
        if self.grade == Grade::Best { self.played } else { self.best }
    }
}

/// The terms of `par + luck - mistakes = score`, rounded so that they still add up.
pub struct Account {
    pub par: f64,
    pub luck: f64,
    pub mistakes: f64,
    pub score: f64,
}

/// The move's number and its luck depend on the moves before, and are left for [`Review::new`].
pub(super) fn judge(position: Position, played: Spot) -> ReviewedMove {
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

impl Review {
    pub(super) fn new(record: &Record, mut moves: Vec<ReviewedMove>, expert_score: Option<u8>) -> Self {
        let mut expected = par();
        for (each, number) in moves.iter_mut().zip(1..) {
            (each.number, each.luck) = (number, each.advice.analysis().best().value() - expected);
            expected = each.value;
        }
        let finished = record.outcome.finished;
        let choices = moves.iter().filter(|each| each.advice.position().moves().count() > 1);
        let shortfall = sum(choices.clone().map(|each| 1.0 - (-each.cost).exp())) / choices.count().max(1) as f64;
        Self {
            deal: record.deal.number(),
            finished,
            score: if finished { record.outcome.score as f64 } else { expected },
            par: par(),
            luck: sum(moves.iter().map(|each| each.luck)),
            mistakes: sum(moves.iter().map(|each| each.cost)),
            accuracy: 100.0 * (1.0 - shortfall),
            expert_score,
            moves,
        }
    }

    /// The account to so many decimal places. Luck takes up what rounding leaves over.
    pub fn account(&self, places: u8) -> Account {
        let scale = 10f64.powi(places.into());
        let [par, mistakes, score] = [self.par, self.mistakes, self.score].map(|term| (term * scale).round() / scale);
        Account { par, luck: score - par + mistakes, mistakes, score }
    }

    /// The places in `moves` of the costliest few.
    pub fn costliest(&self) -> Vec<usize> {
        super::costliest(&self.moves, |each| (each.cost, each.grade))
    }
}
