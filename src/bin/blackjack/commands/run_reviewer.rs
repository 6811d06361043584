//! Computes a review on all cores, with a progress bar.

use std::time::Instant;

use blackjack::learning::review::{Review, Reviewer, Step};

use crate::host;
use crate::terminal::Progress;

/// Runs `reviewer` step by step until the review is done. Returns `None` if a `deadline` is given and passes first.
pub fn run_reviewer(mut reviewer: Box<Reviewer>, deadline: Option<Instant>) -> Option<Review> {
    let meter = Progress::new("moves");
    while deadline.is_none_or(|deadline| Instant::now() < deadline) {
        match reviewer.step(host::ALL_CORES) {
            Step::More(next) => reviewer = next,
            Step::Done(review) => return Some(review),
        }
        meter.show(reviewer.progress().done as u64, reviewer.progress().all as u64);
    }
    None
}
