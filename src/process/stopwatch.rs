//! Timing another program without blaming it for the time that this program was suspended.

use std::time::{Duration, Instant};

/// The most time that counts between two readings of a stopwatch. A longer gap was Ctrl-Z or a sleeping computer.
const MAX_GAP: Duration = Duration::from_millis(250);

/// A timer that leaves out the time for which this program was suspended. It must be read many times a second.
pub(crate) struct Stopwatch {
    last_read: Instant,
    elapsed: Duration,
}

impl Stopwatch {
    pub(crate) fn start() -> Self {
        Self { last_read: Instant::now(), elapsed: Duration::ZERO }
    }

    /// The time since the start, where each gap between two calls counts as at most [`MAX_GAP`].
    pub(crate) fn elapsed(&mut self) -> Duration {
        let now = Instant::now();
        self.elapsed += (now - self.last_read).min(MAX_GAP);
        self.last_read = now;
        self.elapsed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_gap_between_readings_counts_as_a_short_one() {
        let mut stopwatch = Stopwatch::start();
        stopwatch.last_read -= 10 * MAX_GAP;
        assert_eq!(stopwatch.elapsed(), MAX_GAP);
    }
}
