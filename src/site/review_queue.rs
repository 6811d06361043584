//! The reviews that pages have asked for. A review advances only while a page keeps asking for it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use jiff::{SignedDuration, Timestamp};

use crate::history::{Clock, GameKey, Snapshot};
use crate::learning::review::{Review, ReviewProgress, ReviewStep, Reviewer, TaskRunner};

/// How many reviews the queue holds, finished or not. A further review waits until one of these is idle.
const MAX_REVIEWS: usize = 32;
/// A review that no page has asked for in this time is idle: it stops, and another review may replace it.
const IDLE_TIMEOUT: SignedDuration = SignedDuration::from_secs(3);
/// Most reviews finish within this time, so until then it is better to wait than to show a progress bar.
const USUAL_REVIEW_TIME: SignedDuration = SignedDuration::from_secs(1);

/// How far the review of a game has got.
pub enum ReviewStatus {
    InProgress {
        progress: ReviewProgress,
        /// Whether the review started less than [`USUAL_REVIEW_TIME`] ago.
        just_started: bool,
    },
    Ready(Arc<Review>),
}

/// What a review covers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ReviewScope {
    WholeGame,
    /// A few decisions after the first `skip`.
    Part {
        skip: usize,
    },
}

/// Identifies a game at one point of its play. After another move, the game needs a new review.
#[derive(Clone, Copy, PartialEq, Eq)]
struct ReviewKey {
    game: GameKey,
    started: Timestamp,
    moves: usize,
    scope: ReviewScope,
}

enum JobState {
    /// The review waits for its next step.
    Waiting(Box<Reviewer>),
    /// A call of [`ReviewQueue::step`] has taken the reviewer, and is running it.
    Running,
    Ready(Arc<Review>),
}

/// One review in the queue.
struct ReviewJob {
    key: ReviewKey,
    state: JobState,
    progress: ReviewProgress,
    first_requested: Timestamp,
    last_requested: Timestamp,
    paused: bool,
}

impl ReviewJob {
    /// Whether a page is waiting for this review: the review was requested recently, and not paused since.
    fn is_wanted(&self, now: Timestamp) -> bool {
        !self.paused && now.duration_since(self.last_requested).abs() < IDLE_TIMEOUT
    }

    fn status(&self, now: Timestamp) -> ReviewStatus {
        match &self.state {
            JobState::Ready(review) => ReviewStatus::Ready(Arc::clone(review)),
            JobState::Waiting(_) | JobState::Running => ReviewStatus::InProgress {
                progress: self.progress,
                just_started: now.duration_since(self.first_requested).abs() < USUAL_REVIEW_TIME,
            },
        }
    }
}

/// The reviews that are in progress or recently finished. Several threads can share the queue.
pub struct ReviewQueue {
    jobs: Mutex<Vec<ReviewJob>>,
    clock: Arc<dyn Clock>,
    runner: TaskRunner,
}

impl ReviewQueue {
    pub fn new(clock: Arc<dyn Clock>, runner: TaskRunner) -> Self {
        Self { jobs: Mutex::default(), clock, runner }
    }

    /// Notes that a page wants this review of `game`, and returns how far that review has got.
    ///
    /// A review that is not in the queue is started with `make_reviewer`. If the queue is full, the new review
    /// replaces the one that has been idle longest. If none is idle, nothing starts until the page asks again.
    pub fn request<E>(
        &self,
        game: &Snapshot,
        scope: ReviewScope,
        make_reviewer: impl FnOnce() -> Result<Box<Reviewer>, E>,
    ) -> Result<ReviewStatus, E> {
        let key = ReviewKey { game: game.key, started: game.summary.started, moves: game.summary.moves, scope };
        let mut jobs = self.lock_jobs();
        let now = self.clock.now();
        if let Some(job) = jobs.iter_mut().find(|job| job.key == key) {
            job.last_requested = now;
            job.paused = false;
            return Ok(job.status(now));
        }

        let progress = ReviewProgress { done: 0, total: key.moves };
        if jobs.len() >= MAX_REVIEWS {
            let idle_jobs = jobs.iter().enumerate().filter(|(_, job)| !job.is_wanted(now));
            let Some((oldest_index, _)) = idle_jobs.min_by_key(|(_, job)| job.last_requested) else {
                return Ok(ReviewStatus::InProgress { progress, just_started: false });
            };
            jobs.swap_remove(oldest_index);
        }
        let state = JobState::Waiting(make_reviewer()?);
        jobs.push(ReviewJob { key, state, progress, first_requested: now, last_requested: now, paused: false });
        Ok(ReviewStatus::InProgress { progress, just_started: true })
    }

    /// Does one step of a review that a page is waiting for. Returns false if there is no such review.
    pub fn step(&self) -> bool {
        let Some((key, reviewer)) = self.take_next_reviewer() else { return false };
        // The queue is not locked during the step, so pages can still ask for reviews.
        let step = reviewer.step(self.runner);
        if let Some(job) = self.lock_jobs().iter_mut().find(|job| job.key == key) {
            match step {
                ReviewStep::Unfinished(reviewer) => {
                    job.progress = reviewer.progress();
                    job.state = JobState::Waiting(reviewer);
                }
                ReviewStep::Done(review) => job.state = JobState::Ready(review.into()),
            }
        }
        true
    }

    /// Pauses every review until a page requests it again.
    pub fn pause_all(&self) {
        for job in self.lock_jobs().iter_mut() {
            job.paused = true;
        }
    }

    /// Takes the reviewer out of the wanted job that has the fewest moves left, and marks that job as running.
    ///
    /// This order stops a long review from delaying a short one.
    fn take_next_reviewer(&self) -> Option<(ReviewKey, Box<Reviewer>)> {
        let mut jobs = self.lock_jobs();
        let now = self.clock.now();
        let runnable = jobs.iter_mut().filter(|job| job.is_wanted(now) && matches!(job.state, JobState::Waiting(_)));
        let job = runnable.min_by_key(|job| job.progress.total - job.progress.done)?;
        let JobState::Waiting(reviewer) = std::mem::replace(&mut job.state, JobState::Running) else { return None };
        Some((job.key, reviewer))
    }

    /// Locks the list of jobs, even if a thread panicked while it held the lock.
    fn lock_jobs(&self) -> MutexGuard<'_, Vec<ReviewJob>> {
        self.jobs.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
