//! A table game's review: the chips given away.

use anyhow::Result;
use blackjack::cards::{Card, DealNumber};
use blackjack::coach::table::analyze;
use blackjack::table::{Move, Position, Seat};
use serde::Serialize;

use super::sum;
use crate::advice::{self, Grade};
use crate::session::{Engine, Record, Step};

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
    /// The hint that the coach would have given.
    #[serde(skip)]
    pub hint: [String; 3],
    /// The person's balance before this round.
    #[serde(skip)]
    pub balance: i64,
}

impl Review {
    pub fn costliest(&self) -> Vec<&ReviewedMove> {
        super::costliest(&self.moves, |each| (each.cost, each.grade))
    }
}

pub(super) fn review(record: &Record, progress: impl FnMut(usize, usize)) -> Result<Review> {
    let decisions = super::decisions(record, |engine, step| {
        let (Engine::Table(table), Step::Play(played)) = (engine, step) else { return None };
        let (game, me) = (table.game(), Seat::Player1);
        Some((
            game.position().filter(|position| position.seat() == me)?,
            played,
            game.round(),
            game.standing(me).chips(),
        ))
    })?;
    let judge = |&(position, played, round, balance): &(Position, Move, u64, i64)| {
        let analysis = analyze(&position);
        let (cost, hint) = (advice::table::cost(&analysis, played), advice::table::hint(&position, &analysis));
        let best = if cost == 0.0 { played } else { analysis.best().choice() };
        let hand = position.player(Seat::Player1).hand().cards().to_vec();
        ReviewedMove { round, hand, played, best, cost, grade: Grade::of_chips(cost), position, hint, balance }
    };
    let moves = super::judge_all(&decisions, judge, progress);
    let lost = |in_bets: bool| sum(moves.iter().filter(|each| each.hand.is_empty() == in_bets).map(|each| each.cost));
    Ok(Review {
        deal: record.deal.number(),
        finished: record.outcome.finished,
        rounds: record.outcome.rounds,
        score: record.outcome.score,
        lost_in_bets: lost(true),
        lost_in_play: lost(false),
        moves,
    })
}
