//! Going through a game with the coach. `docs/learning.md` defines every number of a review.
//!
//! A review advances in short steps and starts no thread. So the caller can spread a step over several threads, take a
//! step between two requests, show progress, and stop at any time by dropping the [`Reviewer`].

pub mod solitaire;
pub mod table;

use std::ops::Range;

use serde::Serialize;

use super::advice::Grade;
use super::advice::table::Judgement;
use crate::coach;
use crate::coach::order::sort_highest_first;
use crate::history::{Decision, Engine, Outcome, Record, Session};
use crate::solitaire::Game;

/// How many of a game's costliest moves a review points out.
const MAX_COSTLIEST_MOVES: usize = 3;

/// A long game is reviewed and saved in parts of this many decisions. A game of solitaire always fits in one part.
const DECISIONS_PER_PART: usize = 32;

/// The coach's judgement of every move that the person made in one game.
#[derive(Serialize)]
#[serde(tag = "game", rename_all = "lowercase")]
pub enum Review {
    Solitaire(solitaire::SolitaireReview),
    Table(table::TableReview),
}

impl Review {
    /// The expert's score on the same deal. Only the review of a finished game of solitaire can have one.
    pub fn expert_score(&self) -> Option<u8> {
        match self {
            Self::Solitaire(review) => review.expert_score,
            Self::Table(_) => None,
        }
    }

    /// How many decisions come before the first that this review has judged.
    pub(super) fn decisions_skipped(&self) -> usize {
        if let Self::Table(review) = self { review.part.skipped } else { 0 }
    }

    /// How many decisions the next part of the review must skip. Returns `None` if no part is left.
    pub fn next_part(&self) -> Option<usize> {
        let Self::Table(review) = self else { return None };
        (!review.part.is_last).then_some(review.part.skipped + review.moves.len())
    }
}

/// The work of judging one move, which takes some milliseconds. Different tasks can run on different threads.
pub struct ReviewTask {
    decision: Decision,
    /// The number of the move among the person's decisions, counted from 1.
    number: usize,
    /// The judgement that an earlier review saved, if the move is at the table and there is one.
    saved_judgement: Option<Judgement>,
    /// The number of the move's round, counted from 1. Only the table game uses it.
    round: u64,
    /// The person's balance before the move's round. Only the table game uses it.
    balance: i64,
    /// `None` until the task has been run.
    result: Option<TaskResult>,
}

/// The coach's judgement of one move in either game.
enum TaskResult {
    Solitaire(Box<solitaire::ReviewedMove>),
    Table(Box<table::ReviewedMove>),
}

impl ReviewTask {
    /// Has the coach judge the task's move, and stores the result in the task.
    pub fn run(&mut self) {
        self.result = Some(self.judge());
    }

    /// Has the coach judge the task's move, and returns the result.
    fn judge(&self) -> TaskResult {
        match self.decision {
            Decision::Solitaire(position, spot) => {
                TaskResult::Solitaire(Box::new(solitaire::review_move(position, spot)))
            }
            Decision::Table(position, choice) => {
                let ask_coach = || Judgement::of(&position, &coach::table::analyze(&position), choice);
                let judgement = self.saved_judgement.unwrap_or_else(ask_coach);
                TaskResult::Table(Box::new(table::review_move(judgement, self.number, self.round, self.balance)))
            }
        }
    }
}

/// How the tasks of a review's step are run: on the caller's thread, or in parallel.
#[derive(Clone, Copy)]
pub struct TaskRunner {
    /// How many moves are judged in one step.
    pub tasks_per_step: usize,
    /// Runs all the tasks of one step.
    pub run: fn(&mut [ReviewTask]),
}

impl TaskRunner {
    /// Judges one move in each step, on the caller's thread. This gives the shortest steps.
    pub const ONE_AT_A_TIME: Self = Self { tasks_per_step: 1, run: run_in_order };
}

/// Runs the tasks one after another on the caller's thread.
fn run_in_order(tasks: &mut [ReviewTask]) {
    for task in tasks {
        task.run();
    }
}

/// How many moves, or games, have been reviewed so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReviewProgress {
    pub done: usize,
    pub total: usize,
}

/// The result of one step of a review.
pub enum ReviewStep {
    /// The review needs more steps, which this reviewer can take.
    Unfinished(Box<Reviewer>),
    Done(Review),
}

/// A review that is not finished yet. Call [`Reviewer::step`] until it returns the [`Review`].
pub struct Reviewer {
    /// The game that is being reviewed.
    record: Record,
    /// The reviewed game, played again as far as the review has got.
    replay: Session,
    solitaire_moves: Vec<solitaire::ReviewedMove>,
    table_moves: Vec<table::ReviewedMove>,
    /// The expert's game on the same deal. Only a finished solitaire game has one, because the expert's score would
    /// reveal something about the cards to come.
    expert_game: Option<Game>,
    /// Which of the person's decisions to judge, counted from 0.
    part: Range<usize>,
    decisions_replayed: usize,
    /// What an earlier review saved about the first decisions of a table game, one word for each.
    saved_judgements: Vec<String>,
}

impl Reviewer {
    /// Starts a review of the moves that have been made in `session` so far.
    pub fn new(session: &Session) -> Box<Self> {
        let record = session.record().clone();
        let replay = session.restarted();
        let expert_game = match replay.engine() {
            Engine::Solitaire(game) if record.outcome.finished => Some(game.clone()),
            _ => None,
        };
        Box::new(Self {
            record,
            replay,
            solitaire_moves: Vec::new(),
            table_moves: Vec::new(),
            expert_game,
            part: 0..usize::MAX,
            decisions_replayed: 0,
            saved_judgements: Vec::new(),
        })
    }

    /// Starts a review that is only for saving: it judges at most [`DECISIONS_PER_PART`] decisions after the first
    /// `skip`. It leaves out the expert's game on the same deal, which takes as long as all the rest.
    pub fn of_part(session: &Session, skip: usize) -> Box<Self> {
        let mut reviewer = Self::new(session);
        reviewer.expert_game = None;
        reviewer.part = skip..skip.saturating_add(DECISIONS_PER_PART);
        reviewer
    }

    /// Makes the review use what [`saved_judgements`](super::progress::saved_judgements) returned for its game, so that
    /// the coach is not asked about those moves again.
    pub fn with_saved_judgements(mut self: Box<Self>, words: Vec<String>) -> Box<Self> {
        self.saved_judgements = words;
        self
    }

    /// How many of the game's moves the review has been through.
    pub fn progress(&self) -> ReviewProgress {
        ReviewProgress { done: self.replay.record().moves.len(), total: self.record.moves.len() }
    }

    /// Does a small part of the review: judges the person's next few moves, or after those plays one move of the
    /// expert's game. Returns the finished review when no work is left.
    pub fn step(mut self: Box<Self>, runner: TaskRunner) -> ReviewStep {
        let mut batch = Vec::new();
        while batch.len() < runner.tasks_per_step.max(1)
            && let Some(task) = self.next_task()
        {
            batch.push(task);
        }
        if !batch.is_empty() {
            (runner.run)(&mut batch);
            self.store_results(batch);
        } else if let Some(game) = &mut self.expert_game
            && let Some(position) = game.position()
        {
            game.apply(coach::solitaire::analyze(&position).best().spot()).expect("the coach makes legal moves");
        } else {
            return ReviewStep::Done(self.finish());
        }
        ReviewStep::Unfinished(self)
    }

    /// Replays the game through the person's next decision, and returns the task of judging that decision. Returns
    /// `None` when all the moves have been replayed, or when the next decision belongs to a later part.
    fn next_task(&mut self) -> Option<ReviewTask> {
        while let Some(&recorded) = self.record.moves.get(self.progress().done) {
            let decision = self.replay.as_decision(recorded);
            if decision.is_some() && self.decisions_replayed == self.part.end {
                return None;
            }
            let before = self.replay.record().outcome;
            self.replay.apply(recorded).expect("these moves have been played");
            let Some(decision) = decision else { continue };
            self.decisions_replayed += 1;
            if self.decisions_replayed > self.part.start {
                return Some(self.task_for(decision, before));
            }
        }
        None
    }

    /// The task of judging the `decision` that has just been replayed. `before` is the game's outcome until then.
    fn task_for(&self, decision: Decision, before: Outcome) -> ReviewTask {
        let number = self.decisions_replayed;
        let round = before.rounds as u64 + 1;
        let mut saved_judgement = None;
        if let Decision::Table(position, played) = &decision {
            let word = self.saved_judgements.get(number - 1);
            saved_judgement = word.and_then(|word| Judgement::from_word(position, *played, word));
        }
        ReviewTask { decision, number, saved_judgement, round, balance: before.score, result: None }
    }

    /// Adds the result of each task to the reviewed moves. A task that has not been run yet is run here.
    fn store_results(&mut self, batch: Vec<ReviewTask>) {
        for task in batch {
            let result = match task.result {
                Some(result) => result,
                None => task.judge(),
            };
            match result {
                TaskResult::Solitaire(reviewed) => self.solitaire_moves.push(*reviewed),
                TaskResult::Table(reviewed) => self.table_moves.push(*reviewed),
            }
        }
    }

    /// Builds the review from the moves that have been judged.
    fn finish(self) -> Review {
        match self.replay.engine() {
            Engine::Solitaire(_) => {
                let expert_score = self.expert_game.map(|game| game.board().score());
                Review::Solitaire(solitaire::SolitaireReview::new(&self.record, self.solitaire_moves, expert_score))
            }
            Engine::Table(_) => {
                let part =
                    table::Part { skipped: self.part.start, is_last: self.progress().done == self.progress().total };
                Review::Table(table::TableReview::new(&self.record, self.table_moves, part))
            }
        }
    }
}

/// Takes the cost and the grade of each move, and returns the indexes of the three costliest moves, costliest first.
/// A move with the grade `Best` is left out.
fn indexes_of_costliest(moves: impl Iterator<Item = (f64, Grade)>) -> Vec<usize> {
    let mut flawed: Vec<_> = moves.enumerate().filter(|&(_, (_, grade))| grade > Grade::Best).collect();
    sort_highest_first(&mut flawed, |&(_, (cost, _))| cost);
    flawed.into_iter().take(MAX_COSTLIEST_MOVES).map(|(index, _)| index).collect()
}

/// Adds up `terms`.
/// With no terms the result is 0.0, whereas `Iterator::sum` gives -0.0, which prints with a minus sign.
fn sum_from_zero(terms: impl Iterator<Item = f64>) -> f64 {
    terms.fold(0.0, |sum, term| sum + term)
}
