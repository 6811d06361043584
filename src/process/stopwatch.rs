//! Timing another program without blaming it for the time that this one was suspended.

use std::time::{Duration, Instant};

/// It is read many times a second, so a longer gap was Ctrl-Z or a sleeping computer.
const LONGEST_GAP: Duration = Duration::from_millis(250);

pub(crate) struct Stopwatch {
    last_read: Instant,
    elapsed: Duration,
}

impl Stopwatch {
    pub(crate) fn start() -> Self {
        Self { last_read: Instant::now(), elapsed: Duration::ZERO }
    }

    pub(crate) fn elapsed(&mut self) -> Duration {
        let before = std::mem::replace(&mut self.last_read, Instant::now());
        self.elapsed += (self.last_read - before).min(LONGEST_GAP);
        self.elapsed
    }
}
