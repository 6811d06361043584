//! A progress bar on standard error, for long jobs at a terminal.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Jobs shorter than this show no bar.
const PATIENCE: Duration = Duration::from_millis(400);

pub struct Progress {
    /// `None` when standard error is not a terminal.
    bar: Option<ProgressBar>,
    started: Instant,
}

impl Progress {
    pub fn new(what: &str) -> Self {
        let template = format!("[{{bar:30}}] {{human_pos}} of {{human_len}} {what}, {{eta}} left");
        let style = ProgressStyle::with_template(&template).expect("the template is valid").progress_chars("#>-");
        let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
        Self { bar: (!bar.is_hidden()).then_some(bar), started: Instant::now() }
    }

    pub fn show(&self, done: u64, all: u64) {
        if let Some(bar) = self.bar.as_ref().filter(|_| self.started.elapsed() > PATIENCE) {
            if bar.length().is_none() {
                bar.set_length(all);
            }
            bar.set_position(done);
        }
    }
}
