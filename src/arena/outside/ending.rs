//! The end of a run, when a bot saves what it has learned. The games stand whatever it does, so trouble is a warning.

use std::sync::atomic::Ordering;
use std::time::Duration;

use super::as_move;
use super::failure::stderr_tail;
use super::process::Process;
use crate::arena::contender::Limits;
use crate::process::stopwatch::Stopwatch;
use crate::table::Move;
use crate::text::{escape, quote};

/// Every bot gets this long to exit, and nothing is said of it.
const SILENT_WAIT: Duration = Duration::from_secs(1);
/// A run must end even if its bot never does, and has been given for ever to think.
const LONGEST_WAIT: Duration = Duration::from_secs(600);
/// After Ctrl-C or a failure, however long the timeout.
const LONGEST_WAIT_WHEN_STOPPED: Duration = Duration::from_secs(10);

/// Waits for a bot whose input has ended, and then kills whatever is left of it.
pub(super) fn see_out(command: &str, mut process: Process, waited: &mut Stopwatch, limits: Limits<'_>) {
    let (bot, watcher) = (format!("bot `{}`", escape(command)), &limits.bots.watcher);
    let (is_stopped, is_patient) = (|| limits.check().is_err(), || !watcher.is_impatient.load(Ordering::Relaxed));
    let timeout = limits.bots.timeout.clamp(SILENT_WAIT, LONGEST_WAIT);
    let allowed = || if is_stopped() { timeout.min(LONGEST_WAIT_WHEN_STOPPED) } else { timeout };

    let mut exit = process.exit_while(|| is_patient() && waited.elapsed() < SILENT_WAIT);
    if exit.is_none() && is_patient() && waited.elapsed() < allowed() {
        (watcher.warn)(&format!("Waiting up to {:?} for the {bot} to exit. A second Ctrl-C kills it.", allowed()));
        exit = process.exit_while(|| is_patient() && waited.elapsed() < allowed());
    }
    // In a stopped run, this may be the answer that nobody waited for.
    let stray_move = first_move(process.last_words()).filter(|_| !is_stopped());
    let has_answered = process.has_answered();
    let stderr = process.kill();

    if let Some(stray) = stray_move {
        let fault = format!("wrote a line that it was not asked for, {}, after its last answer", quote(&stray));
        (watcher.warn)(&format!("The {bot} {fault}. Its answers may have been out of step."));
    }
    match exit {
        // A bot that never answered is still here only because the run has ended for a reason of its own.
        Some(status) if !status.success() && has_answered => {
            (watcher.warn)(&format!("The {bot} failed after its last answer ({status}).\n{}", stderr_tail(&stderr)));
        }
        None if is_patient() => (watcher.warn)(&format!(
            "The {bot} was killed, {:?} after its input ended. If it needs longer to save, raise --timeout, which counts up to {LONGEST_WAIT:?} here.",
            allowed()
        )),
        _ => {}
    }
}

/// The first line, if it could be a move of either game: every spot is a bet too. Other words are a farewell.
fn first_move(output: &[u8]) -> Option<String> {
    output.split(|&byte| byte == b'\n').next().map(as_move).filter(|word| word.parse::<Move>().is_ok())
}
