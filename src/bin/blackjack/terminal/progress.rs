//! A progress bar on standard error, for long jobs at a terminal.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Jobs shorter than this show no bar.
const PATIENCE: Duration = Duration::from_millis(400);

pub struct Progress {
    /// `None` when standard error is not a terminal.
    bar: Option<ProgressBar>,
    started: Instant,
    done: u64,
}

impl Progress {
    pub fn new(steps: u64, what: &str) -> Self {
        let template = format!("[{{bar:30}}] {{human_pos}} of {{human_len}} {what}, {{eta}} left");
        let style = ProgressStyle::with_template(&template).expect("the template is valid").progress_chars("#>-");
        let bar = ProgressBar::new(steps).with_style(style).with_finish(ProgressFinish::AndClear);
        Self { bar: (!bar.is_hidden()).then_some(bar), started: Instant::now(), done: 0 }
    }

    pub fn advance(&mut self) {
        self.done += 1;
        if let Some(bar) = self.bar.as_ref().filter(|_| self.started.elapsed() > PATIENCE) {
            bar.set_position(self.done);
        }
    }
}
