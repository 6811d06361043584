//! Computes a review on all cores, with a progress bar.

use std::time::Instant;

use blackjack::learning::review::{Review, ReviewStep, Reviewer};

use crate::host;
use crate::terminal::ProgressMeter;

/// Runs `reviewer` step by step until the review is done. Returns `None` if a `deadline` is given and passes first.
pub fn run_reviewer(mut reviewer: Box<Reviewer>, deadline: Option<Instant>) -> Option<Review> {
    let meter = ProgressMeter::new("moves");
    while deadline.is_none_or(|deadline| Instant::now() < deadline) {
        match reviewer.step(host::ALL_CORES) {
            ReviewStep::Unfinished(next) => reviewer = next,
            ReviewStep::Done(review) => return Some(review),
        }
        meter.update(reviewer.progress().done as u64, reviewer.progress().total as u64);
    }
    None
}
