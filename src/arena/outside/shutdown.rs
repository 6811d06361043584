//! Shutting a bot down at the end of a run, when it may need time to save what it has learned.
//!
//! The games count whatever the bot does now, so a problem here is only a warning.

use std::process::ExitStatus;
use std::time::Duration;

use super::process::BotProcess;
use super::protocol::normalize_answer;
use crate::arena::bot_failure::format_stderr_tail;
use crate::arena::player::RunContext;
use crate::process::stopwatch::Stopwatch;
use crate::table::Move;
use crate::text::{escape, quote};

/// Every bot gets at least this long to exit. The user is told about the wait only if it takes longer.
const MIN_EXIT_TIMEOUT: Duration = Duration::from_secs(1);
/// No bot gets longer than this to exit, so that a run ends even if the timeout for moves is endless.
const MAX_EXIT_TIMEOUT: Duration = Duration::from_secs(600);
/// No bot gets longer than this to exit after Ctrl-C or an error.
const MAX_EXIT_TIMEOUT_WHEN_STOPPED: Duration = Duration::from_secs(10);

/// Gives a bot whose input has been closed time to exit, and then kills whatever is left of it. Warns the user if the
/// bot wrote an extra move, failed, or ran out of time. `stopwatch` has been running since the input was closed.
pub(super) fn shut_down(mut process: BotProcess, stopwatch: &mut Stopwatch, context: RunContext<'_>) {
    let monitor = &context.bot_settings.monitor;
    let command = escape(process.command());

    let exit_status = wait_for_exit(&mut process, stopwatch, context);
    let extra_move = move_on_first_line(process.kill_and_read_extra_output());
    // In a stopped run, an extra move may only be the answer that nobody waited for.
    if let Some(extra_move) = extra_move
        && !context.is_stopped()
    {
        (monitor.warn)(&format!(
            "The bot `{command}` wrote a line that it was not asked for, {}, after its last answer. \
             Some of its answers may have been matched with the wrong questions.",
            quote(&extra_move)
        ));
    }

    let has_answered = process.has_answered();
    let stderr = process.kill_and_read_stderr();
    match exit_status {
        // A bot that never answered gets here only if the run ended for some other reason, so it is not blamed.
        Some(status) if !status.success() && has_answered => (monitor.warn)(&format!(
            "The bot `{command}` failed after its last answer ({status}).\n{}",
            format_stderr_tail(&stderr)
        )),
        None if monitor.allows_waiting() => (monitor.warn)(&format!(
            "The bot `{command}` was killed, because it was still running {:?} after its input ended. \
             If it needs more time to save its work, raise --timeout. The longest wait for a bot to exit is \
             {MAX_EXIT_TIMEOUT:?}.",
            exit_timeout(context)
        )),
        _ => {}
    }
}

/// Waits for the bot to exit, and tells the user if that takes more than a moment. Returns the exit status, or `None`
/// if the time ran out or the user asked to stop waiting.
fn wait_for_exit(process: &mut BotProcess, stopwatch: &mut Stopwatch, context: RunContext<'_>) -> Option<ExitStatus> {
    let monitor = &context.bot_settings.monitor;
    let mut has_time_left = |timeout: Duration| monitor.allows_waiting() && stopwatch.elapsed() < timeout;

    if let Some(status) = process.wait_for_exit_while(|| has_time_left(MIN_EXIT_TIMEOUT)) {
        return Some(status);
    }
    if !has_time_left(exit_timeout(context)) {
        return None;
    }
    (monitor.warn)(&format!(
        "Waiting up to {:?} for the bot `{}` to exit. A second Ctrl-C kills it.",
        exit_timeout(context),
        escape(process.command())
    ));
    // The timeout is worked out again at each check, because Ctrl-C during the wait shortens it.
    process.wait_for_exit_while(|| has_time_left(exit_timeout(context)))
}

/// How long a bot may take to exit. This is the timeout for a move, within fixed limits, and less in a stopped run.
fn exit_timeout(context: RunContext<'_>) -> Duration {
    let max_timeout = if context.is_stopped() { MAX_EXIT_TIMEOUT_WHEN_STOPPED } else { MAX_EXIT_TIMEOUT };
    context.bot_settings.timeout.clamp(MIN_EXIT_TIMEOUT, max_timeout)
}

/// The first line of `output`, if it could be a move in either game. Other text, such as a goodbye, gives `None`.
fn move_on_first_line(output: &[u8]) -> Option<String> {
    let first_line = output.split(|&byte| byte == b'\n').next()?;
    let answer = normalize_answer(first_line);
    // Every solitaire spot is also a valid bet, so parsing a table move covers both games.
    answer.parse::<Move>().is_ok().then_some(answer)
}
