//! Going through a game with the coach. `docs/learning.md` defines every figure.
//!
//! A review advances in short steps and starts no thread. So a host can spread each step over a
//! pool or take it between two requests, show progress, and stop at any point by dropping it.

pub mod solitaire;
pub mod table;

use serde::Serialize;

use super::advice::Grade;
use crate::coach;
use crate::coach::order::sort_highest_first;
use crate::history::{Decision, Engine, Record, Session};
use crate::solitaire::Game;

#[derive(Serialize)]
#[serde(tag = "game", rename_all = "lowercase")]
pub enum Review {
    Solitaire(solitaire::Review),
    Table(table::Review),
}

impl Review {
    /// The expert's score on the same deal, after a finished game of solitaire.
    pub fn expert_score(&self) -> Option<u8> {
        if let Self::Solitaire(review) = self { review.expert_score } else { None }
    }
}

/// One decision to judge, which takes some milliseconds.
pub struct Task {
    decision: Decision,
    /// The round at the table, and the person's balance before it.
    round: u64,
    balance: i64,
    judged: Option<Judged>,
}

enum Judged {
    Solitaire(Box<solitaire::ReviewedMove>),
    Table(Box<table::ReviewedMove>),
}

impl Task {
    pub fn run(&mut self) {
        self.judged = Some(self.judge());
    }

    fn judge(&self) -> Judged {
        match self.decision {
            Decision::Solitaire(position, spot) => Judged::Solitaire(solitaire::judge(position, spot).into()),
            Decision::Table(position, choice) => {
                Judged::Table(table::judge(position, choice, self.round, self.balance).into())
            }
        }
    }
}

/// How a step's tasks are run.
#[derive(Clone, Copy)]
pub struct Pool {
    /// How many tasks make a step.
    pub tasks: usize,
    pub run: fn(&mut [Task]),
}

impl Pool {
    /// The shortest steps, on the caller's thread.
    pub const SINGLE: Self = Self { tasks: 1, run: |tasks| tasks.iter_mut().for_each(Task::run) };
}

/// How many of a game's moves a review has been through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub done: usize,
    pub all: usize,
}

pub enum Step {
    More(Box<Reviewer>),
    Done(Review),
}

/// A review under way.
pub struct Reviewer {
    record: Record,
    /// The game, played again as far as the review has got.
    replay: Session,
    solitaire_moves: Vec<solitaire::ReviewedMove>,
    table_moves: Vec<table::ReviewedMove>,
    /// The expert's game on the same deal. It is played only after a finished solitaire game,
    /// because it would tell of the cards to come.
    expert: Option<Game>,
}

impl Reviewer {
    /// A review of the moves made so far.
    pub fn new(session: &Session) -> Box<Self> {
        let record = session.record().clone();
        let replay = Session::new(record.kind, record.deal.clone()).expect("this deal has been played");
        let expert = match replay.engine() {
            Engine::Solitaire(game) if record.outcome.finished => Some(game.clone()),
            _ => None,
        };
        Box::new(Self { record, replay, solitaire_moves: Vec::new(), table_moves: Vec::new(), expert })
    }

    /// Leaves out the expert's game on the same deal, which takes as long as all the rest.
    pub fn without_expert(mut self: Box<Self>) -> Box<Self> {
        self.expert = None;
        self
    }

    pub fn progress(&self) -> Progress {
        Progress { done: self.replay.record().moves.len(), all: self.record.moves.len() }
    }

    pub fn step(mut self: Box<Self>, pool: Pool) -> Step {
        let mut tasks: Vec<_> = std::iter::from_fn(|| self.next_task()).take(pool.tasks.max(1)).collect();
        if tasks.is_empty() && !self.play_expert_move() {
            return Step::Done(self.finish());
        }
        (pool.run)(&mut tasks);
        for mut task in tasks {
            match task.judged.take().unwrap_or_else(|| task.judge()) {
                Judged::Solitaire(judged) => self.solitaire_moves.push(*judged),
                Judged::Table(judged) => self.table_moves.push(*judged),
            }
        }
        Step::More(self)
    }

    /// Replays as far as the person's next decision.
    fn next_task(&mut self) -> Option<Task> {
        loop {
            let &choice = self.record.moves.get(self.progress().done)?;
            let (decision, before) = (self.replay.as_decision(choice), self.replay.record().outcome);
            self.replay.apply(choice).expect("these moves have been played");
            if let Some(decision) = decision {
                return Some(Task { decision, round: before.rounds as u64 + 1, balance: before.score, judged: None });
            }
        }
    }

    /// Returns whether the expert had a move to make.
    fn play_expert_move(&mut self) -> bool {
        let Some(game) = &mut self.expert else { return false };
        game.position().is_some_and(|position| game.apply(coach::solitaire::analyze(&position).best().spot()).is_ok())
    }

    fn finish(self) -> Review {
        match self.replay.engine() {
            Engine::Solitaire(_) => {
                let expert_score = self.expert.map(|game| game.board().score());
                Review::Solitaire(solitaire::Review::new(&self.record, self.solitaire_moves, expert_score))
            }
            Engine::Table(_) => Review::Table(table::Review::new(&self.record, self.table_moves)),
        }
    }
}

/// The places of the three costliest of `moves`, costliest first, leaving out any that were best.
fn costliest<T>(moves: &[T], cost: impl Fn(&T) -> (f64, Grade)) -> Vec<usize> {
    let mut flawed: Vec<_> = (0..moves.len()).filter(|&index| cost(&moves[index]).1 > Grade::Best).collect();
    sort_highest_first(&mut flawed, |&index| cost(&moves[index]).0);
    flawed.truncate(3);
    flawed
}

/// A sum that is 0 for no terms, where `Iterator::sum` gives -0.
fn sum(terms: impl Iterator<Item = f64>) -> f64 {
    terms.fold(0.0, |sum, term| sum + term)
}
