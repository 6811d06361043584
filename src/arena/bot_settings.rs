//! The settings that apply to all the outside bots of a run.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

/// How a run treats its outside bots.
pub(super) struct BotSettings {
    /// How long a bot may take over one move, and to exit at the end.
    pub(super) timeout: Duration,
    /// Whether bots are sent the result of each round and game.
    pub(super) tell_results: bool,
    pub(super) monitor: BotMonitor,
}

impl Default for BotSettings {
    /// Settings under which bots are sent no results, and nothing about them is shown to the user.
    fn default() -> Self {
        let monitor = BotMonitor { show_stderr_line: None, warn: Box::new(|_| ()), kill_now: Arc::default() };
        Self { timeout: DEFAULT_TIMEOUT, tell_results: false, monitor }
    }
}

/// The hooks by which a front end shows the user what outside bots do, and lets the user stop waiting for them.
#[doc(hidden)]
pub struct BotMonitor {
    /// This function, if there is one, is called with each line that a bot writes to standard error.
    pub show_stderr_line: Option<fn(&str)>,
    /// This function is called with a warning when a bot is slow to exit, or misbehaves after its last answer.
    pub warn: Box<dyn Fn(&str) + Sync>,
    /// Once this flag is set, bots are killed at the end of the run without being given time to exit.
    pub kill_now: Arc<AtomicBool>,
}

impl BotMonitor {
    /// Whether bots may still be given time to exit, because the user has not asked to kill them at once.
    pub(super) fn allows_waiting(&self) -> bool {
        !self.kill_now.load(Ordering::Relaxed)
    }
}
