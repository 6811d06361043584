//! A progress bar on standard error, for long jobs at a terminal.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::text::print_to_stderr;

/// A job that is shorter than this shows no bar.
const BAR_DELAY: Duration = Duration::from_millis(400);
/// How often the time beside a spinner is drawn again.
const SPINNER_INTERVAL: Duration = Duration::from_millis(400);

/// A progress bar that is drawn only at a terminal, and is erased when it is dropped.
#[derive(Clone)]
pub struct ProgressMeter {
    /// The bar is `None` if nothing is to be drawn, as when standard error is not a terminal.
    bar: Option<ProgressBar>,
    /// The bar is not drawn before this moment.
    visible_from: Instant,
}

impl ProgressMeter {
    /// A bar that counts `items`, such as "games", and estimates the time left. It appears only after a short delay.
    pub fn new(items: &str) -> Self {
        let template = format!("[{{bar:30}}] {{human_pos}} of {{human_len}} {items}, {{eta}} left");
        let style = ProgressStyle::with_template(&template).expect("the template is valid").progress_chars("#>-");
        let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
        Self { bar: if bar.is_hidden() { None } else { Some(bar) }, visible_from: Instant::now() + BAR_DELAY }
    }

    /// A progress meter that never draws a bar, but still prints messages.
    pub fn hidden() -> Self {
        Self { bar: None, visible_from: Instant::now() }
    }

    /// Shows `caption` and the time so far, for a job of unknown length, until the returned value is dropped.
    pub fn spinner(caption: &str) -> ProgressBar {
        let style = ProgressStyle::with_template(&format!("{caption}: {{elapsed}}")).expect("the template is valid");
        let spinner = ProgressBar::new_spinner().with_style(style).with_finish(ProgressFinish::AndClear);
        spinner.enable_steady_tick(SPINNER_INTERVAL);
        spinner
    }

    /// Prints a message on standard error, above the bar.
    pub fn print_message(&self, message: &str) {
        match &self.bar {
            Some(bar) => bar.suspend(|| print_to_stderr(message)),
            None => print_to_stderr(message),
        }
    }

    /// Draws the bar with `done` of `total` items complete, unless it is hidden or its delay has not passed yet.
    pub fn update(&self, done: u64, total: u64) {
        if let Some(bar) = &self.bar
            && Instant::now() >= self.visible_from
        {
            if bar.length().is_none() {
                bar.set_length(total);
            }
            bar.set_position(done);
        }
    }
}
