//! A solitaire game's review: skill told from luck.

use anyhow::Result;
use blackjack::cards::{Card, Deal, DealNumber};
use blackjack::coach::solitaire::{analyze, par};
use blackjack::solitaire::{Game, Position, Spot};
use serde::Serialize;

use super::sum;
use crate::advice::{self, Grade};
use crate::session::{Engine, Record, Step};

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
    #[serde(skip)]
    pub position: Position,
}

impl Review {
    pub fn costliest(&self) -> Vec<&ReviewedMove> {
        super::costliest(&self.moves, |each| (each.cost, each.grade))
    }
}

pub(super) fn review(record: &Record, progress: impl FnMut(usize, usize)) -> Result<Review> {
    let decisions = super::decisions(record, |engine, step| match (engine, step) {
        (Engine::Solitaire(game), Step::Place(spot)) => Some((game.position()?, spot)),
        _ => None,
    })?;
    let analyses = super::judge_all(&decisions, |(position, _)| analyze(position), progress);
    let (mut moves, mut expected) = (Vec::new(), par());
    for (((position, played), analysis), number) in decisions.into_iter().zip(analyses).zip(1..) {
        let (top, cost) = (analysis.best(), advice::solitaire::cost(&analysis, played));
        let best = if cost == 0.0 { played } else { top.spot() };
        let (value, luck, grade) = (top.value() - cost, top.value() - expected, Grade::of_points(cost));
        moves.push(ReviewedMove { number, card: position.card(), played, best, value, cost, luck, grade, position });
        expected = value;
    }
    let finished = record.outcome.finished;
    let choices = moves.iter().filter(|each| each.position.moves().count() > 1);
    let shortfall = sum(choices.clone().map(|each| 1.0 - (-each.cost).exp())) / choices.count().max(1) as f64;
    Ok(Review {
        deal: record.deal.number(),
        finished,
        score: if finished { record.outcome.score as f64 } else { expected },
        par: par(),
        luck: sum(moves.iter().map(|each| each.luck)),
        mistakes: sum(moves.iter().map(|each| each.cost)),
        accuracy: 100.0 * (1.0 - shortfall),
        expert_score: finished.then(|| expert_score(&record.deal)).transpose()?,
        moves,
    })
}

pub fn expert_score(deal: &Deal) -> Result<u8> {
    let mut game = Game::new(deal)?;
    while let Some(position) = game.position() {
        game.apply(analyze(&position).best().spot())?;
    }
    Ok(game.board().score())
}
