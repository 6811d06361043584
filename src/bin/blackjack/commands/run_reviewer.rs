//! Computes a review on all cores.

use blackjack::learning::review::{Review, ReviewStep, Reviewer};

use crate::host;
use crate::terminal::ProgressMeter;

/// Runs `reviewer` step by step until the review is done, and shows on `meter` how many moves it has been through.
pub fn run_reviewer(mut reviewer: Box<Reviewer>, meter: &ProgressMeter) -> Review {
    loop {
        match reviewer.step(host::ALL_CORES) {
            ReviewStep::Unfinished(next) => reviewer = next,
            ReviewStep::Done(review) => return review,
        }
        meter.update(reviewer.progress().done as u64, reviewer.progress().total as u64);
    }
}
