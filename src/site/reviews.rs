//! The reviews that pages have asked for. One advances only while a page keeps asking for it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use jiff::{SignedDuration, Timestamp};

use crate::history::{Clock, GameKey, Snapshot};
use crate::learning::review::{Pool, Progress, Review, Reviewer, Step};

/// How many reviews are held, under way or done. More wait for a place.
const MOST_HELD: usize = 32;
/// A review that has not been asked for in this long is paused, and may lose its place.
const WANTED_FOR: SignedDuration = SignedDuration::from_secs(3);
/// Most reviews take less than this, and are worth waiting for rather than showing progress.
const BRIEF: SignedDuration = SignedDuration::from_secs(1);

pub enum Status {
    Working { progress: Progress, just_begun: bool },
    Ready(Arc<Review>),
}

/// Which game, and at which point.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Subject {
    game: GameKey,
    started: Timestamp,
    moves: usize,
}

enum State {
    Waiting(Box<Reviewer>),
    /// A caller of [`Reviews::work`] has the reviewer.
    Stepping,
    Ready(Arc<Review>),
}

struct Job {
    subject: Subject,
    state: State,
    progress: Progress,
    first_asked: Timestamp,
    last_asked: Timestamp,
    paused: bool,
}

impl Job {
    fn is_wanted(&self, now: Timestamp) -> bool {
        !self.paused && now.duration_since(self.last_asked).abs() < WANTED_FOR
    }

    fn ask(&mut self, now: Timestamp) -> Status {
        (self.last_asked, self.paused) = (now, false);
        match &self.state {
            State::Ready(review) => Status::Ready(Arc::clone(review)),
            _ => Status::Working {
                progress: self.progress,
                just_begun: now.duration_since(self.first_asked).abs() < BRIEF,
            },
        }
    }
}

pub struct Reviews {
    jobs: Mutex<Vec<Job>>,
    clock: Arc<dyn Clock>,
    pool: Pool,
}

impl Reviews {
    pub fn new(clock: Arc<dyn Clock>, pool: Pool) -> Self {
        Self { jobs: Mutex::default(), clock, pool }
    }

    /// How the review of `game` stands. `begin` is called only if it has not been begun.
    pub fn ask<E>(&self, game: &Snapshot, begin: impl FnOnce() -> Result<Box<Reviewer>, E>) -> Result<Status, E> {
        let subject = Subject { game: game.key, started: game.summary.started, moves: game.summary.moves };
        let (mut jobs, now) = (self.jobs(), self.clock.now());
        if let Some(job) = jobs.iter_mut().find(|job| job.subject == subject) {
            return Ok(job.ask(now));
        }
        let progress = Progress { done: 0, all: subject.moves };
        if jobs.len() >= MOST_HELD {
            let idle = jobs.iter().enumerate().filter(|(_, job)| !job.is_wanted(now));
            let Some((oldest, _)) = idle.min_by_key(|(_, job)| job.last_asked) else {
                return Ok(Status::Working { progress, just_begun: false });
            };
            jobs.swap_remove(oldest);
        }
        jobs.push(Job {
            subject,
            state: State::Waiting(begin()?),
            progress,
            first_asked: now,
            last_asked: now,
            paused: false,
        });
        Ok(Status::Working { progress, just_begun: true })
    }

    /// Takes a step of the wanted review that is nearest its end, so that a long one holds up no
    /// short one. Returns whether there was any.
    pub fn work(&self) -> bool {
        let Some((subject, reviewer)) = self.take_next() else { return false };
        let step = reviewer.step(self.pool);
        if let Some(job) = self.jobs().iter_mut().find(|job| job.subject == subject) {
            match step {
                Step::More(reviewer) => (job.progress, job.state) = (reviewer.progress(), State::Waiting(reviewer)),
                Step::Done(review) => job.state = State::Ready(review.into()),
            }
        }
        true
    }

    pub fn pause(&self) {
        self.jobs().iter_mut().for_each(|job| job.paused = true);
    }

    fn take_next(&self) -> Option<(Subject, Box<Reviewer>)> {
        let (mut jobs, now) = (self.jobs(), self.clock.now());
        let wanted = jobs.iter_mut().filter(|job| job.is_wanted(now) && matches!(job.state, State::Waiting(_)));
        let job = wanted.min_by_key(|job| job.progress.all - job.progress.done)?;
        let State::Waiting(reviewer) = std::mem::replace(&mut job.state, State::Stepping) else { return None };
        Some((job.subject, reviewer))
    }

    fn jobs(&self) -> MutexGuard<'_, Vec<Job>> {
        self.jobs.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
