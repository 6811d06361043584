//! Reviews, computed in the background and kept for stepping through.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Result, anyhow};

use crate::history::GameId;
use crate::review::{self, Review};
use crate::session::Record;

const KEPT: usize = 8;
/// How long a request waits before it reports progress instead.
const PATIENCE: Duration = Duration::from_millis(1500);

#[derive(Clone)]
pub enum Status {
    Working { done: usize, all: usize },
    Ready(Arc<Review>),
}

struct Job {
    /// The game, and its number of moves.
    key: (GameId, usize),
    status: Mutex<Result<Status, String>>,
    finished: Condvar,
}

#[derive(Default)]
pub struct Reviews(Mutex<VecDeque<Arc<Job>>>);

impl Reviews {
    /// The review of `record`, which is started if this is the first request for it.
    pub fn status(&self, id: GameId, record: Record) -> Result<Status> {
        let job = self.job((id, record.moves.len()), record)?;
        let status = job.status.lock().unwrap_or_else(PoisonError::into_inner);
        let waited =
            job.finished.wait_timeout_while(status, PATIENCE, |status| matches!(status, Ok(Status::Working { .. })));
        waited.unwrap_or_else(PoisonError::into_inner).0.clone().map_err(|message| anyhow!(message))
    }

    fn job(&self, key: (GameId, usize), record: Record) -> Result<Arc<Job>> {
        let mut jobs = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(job) = jobs.iter().find(|job| job.key == key) {
            return Ok(Arc::clone(job));
        }
        let job = Arc::new(Job {
            key,
            status: Mutex::new(Ok(Status::Working { done: 0, all: 1 })),
            finished: Condvar::new(),
        });
        let worker = Arc::clone(&job);
        std::thread::Builder::new().spawn(move || {
            let report = |status| *worker.status.lock().unwrap_or_else(PoisonError::into_inner) = status;
            let review = review::review(&record, |done, all| report(Ok(Status::Working { done, all })));
            report(review.map(|review| Status::Ready(review.into())).map_err(|error| format!("{error:#}")));
            worker.finished.notify_all();
        })?;
        jobs.push_front(Arc::clone(&job));
        jobs.truncate(KEPT);
        Ok(job)
    }
}
