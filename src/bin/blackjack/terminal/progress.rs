//! A progress bar on standard error, for long jobs at a terminal.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::text::tell;

/// Jobs shorter than this show no bar.
const PATIENCE: Duration = Duration::from_millis(400);

#[derive(Clone)]
pub struct Progress {
    /// `None` when standard error is not a terminal.
    bar: Option<ProgressBar>,
    shown_from: Instant,
}

impl Progress {
    pub fn new(what: &str) -> Self {
        Self::showing(&format!("{what}, {{eta}} left"), PATIENCE)
    }

    /// For jobs whose steps are long, and too uneven to tell the time left from.
    pub fn at_once(what: &str) -> Self {
        Self::showing(what, Duration::ZERO)
    }

    pub fn hidden() -> Self {
        Self { bar: None, shown_from: Instant::now() }
    }

    fn showing(caption: &str, after: Duration) -> Self {
        let template = format!("[{{bar:30}}] {{human_pos}} of {{human_len}} {caption}");
        let style = ProgressStyle::with_template(&template).expect("the template is valid").progress_chars("#>-");
        let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
        Self { bar: (!bar.is_hidden()).then_some(bar), shown_from: Instant::now() + after }
    }

    /// For a job of unknown length. It shows until it is dropped.
    pub fn spinner(what: &str) -> ProgressBar {
        let style = ProgressStyle::with_template(&format!("{what}: {{elapsed}}")).expect("the template is valid");
        let spinner = ProgressBar::new_spinner().with_style(style).with_finish(ProgressFinish::AndClear);
        spinner.enable_steady_tick(PATIENCE);
        spinner
    }

    /// Says something on standard error, above the bar.
    pub fn tell(&self, message: &str) {
        match &self.bar {
            Some(bar) => bar.suspend(|| tell(message)),
            None => tell(message),
        }
    }

    pub fn show(&self, done: u64, all: u64) {
        if let Some(bar) = self.bar.as_ref().filter(|_| Instant::now() >= self.shown_from) {
            if bar.length().is_none() {
                bar.set_length(all);
            }
            bar.set_position(done);
        }
    }
}
