//! Running the checked program as a real process, and collecting its output until it waits for an answer.

use std::io;
use std::path::Path;
use std::process::ExitStatus;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::activity::{Activity, current_activity, is_short_of_processor};
use super::channel::ProgramChannel;
use super::environment;
use super::prompt::{OutputSoFar, PromptDetector};
use super::{ConnectionKind, IsComplete, Launcher, MAX_OUTPUT_MIB, Program, ProgramExit, ProgramReply, ProgramState};
use crate::check::text::plain_text;
use crate::process::group::ProcessGroup;
use crate::process::shell;
use crate::process::stopwatch::Stopwatch;

const MAX_OUTPUT_BYTES: usize = MAX_OUTPUT_MIB * 1024 * 1024;
/// A program may take this many times the timeout to ask its first question, because it has to be loaded first.
const START_TIMEOUT_FACTOR: u32 = 3;
/// On a busy computer, the checker waits at most this many times the timeout for a program to get its time.
const BUSY_TIMEOUT_FACTOR: u32 = 20;
const GRACE_TIME: Duration = Duration::from_millis(300);
const MIN_POLL_INTERVAL: Duration = Duration::from_micros(300);
const MAX_POLL_INTERVAL: Duration = Duration::from_millis(20);

/// A launcher that starts the checked program by running a shell command.
pub(in crate::check) struct ShellLauncher<'a> {
    command: &'a str,
    folder: &'a Path,
    connection: ConnectionKind,
    /// How long the program may take to ask its next question.
    timeout: Duration,
    /// This flag is set when the user stops the check.
    stop_requested: &'a AtomicBool,
    prompt_detector: PromptDetector,
}

impl<'a> ShellLauncher<'a> {
    /// A launcher that will run `command` in `folder`. Nothing is started yet.
    pub(in crate::check) fn new(
        command: &'a str,
        folder: &'a Path,
        connection: ConnectionKind,
        timeout: Duration,
        stop_requested: &'a AtomicBool,
    ) -> Self {
        Self { command, folder, connection, timeout, stop_requested, prompt_detector: PromptDetector::default() }
    }

    /// Puts the command's exit `status` into words, and notes whether it means success or a failure to start.
    fn describe_exit(&self, status: ExitStatus) -> ProgramExit {
        let start_error = shell::start_error(status, self.command, self.folder);
        let description = match start_error {
            Some(reason) => reason.to_owned(),
            None => status.to_string().replace(':', ""),
        };
        ProgramExit { status: description, is_success: status.success(), could_not_start: start_error.is_some() }
    }
}

impl Launcher for ShellLauncher<'_> {
    /// Runs the shell command in its folder.
    fn start(&mut self) -> io::Result<Box<dyn Program + '_>> {
        let mut command = environment::command(self.command, self.folder);
        let channel = ProgramChannel::attach(&mut command, self.connection)?;
        let group = ProcessGroup::spawn(command)?;
        Ok(Box::new(ProgramProcess { group, channel, bytes_printed: 0, has_asked: false, launcher: self }))
    }
}

/// One run of the checked program as a real process.
struct ProgramProcess<'launcher, 'a> {
    group: ProcessGroup,
    channel: ProgramChannel,
    /// How much the program has printed since it started.
    bytes_printed: usize,
    has_asked: bool,
    launcher: &'launcher mut ShellLauncher<'a>,
}

/// What the checker found when it polled a program once.
enum PollResult {
    /// The program printed something.
    Printed,
    /// The program has exited, and printed nothing more.
    Exited(ExitStatus),
    /// The program is still running, and printed nothing more.
    Quiet(Activity),
}

impl ProgramProcess<'_, '_> {
    /// Appends what the program prints to `output`, until the program waits for an answer, exits, times out or prints
    /// too much, or the user stops the check. Returns which of these happened.
    fn collect_output(&mut self, output: &mut Vec<u8>, is_complete: IsComplete<'_>) -> ProgramState {
        let mut stopwatch = Stopwatch::start();
        let mut last_printed = Instant::now();
        // Examining the output can be slow, so the result is reused until the program prints more.
        let mut examined_output = None;
        let mut grace_started = None;
        let timeout = self.launcher.timeout.saturating_mul(if self.has_asked { 1 } else { START_TIMEOUT_FACTOR });
        loop {
            let elapsed = stopwatch.elapsed();
            // The time in which other programs had the processors does not count against this one.
            let is_past_timeout = elapsed > timeout && !is_short_of_processor(&self.group, timeout);
            if !is_past_timeout && elapsed > timeout.saturating_mul(BUSY_TIMEOUT_FACTOR) {
                return ProgramState::Starved;
            }
            if self.launcher.stop_requested.load(Ordering::Relaxed) {
                return ProgramState::Stopped;
            }
            if self.bytes_printed > MAX_OUTPUT_BYTES {
                return ProgramState::TooMuchOutput;
            }
            match self.poll(output, poll_interval(last_printed.elapsed())) {
                PollResult::Exited(status) => return ProgramState::Exited(self.launcher.describe_exit(status)),
                // A program that was kept waiting may be asking just now, so it gets a little longer for that.
                PollResult::Printed | PollResult::Quiet(Activity::Busy) if is_past_timeout => {
                    let grace_started = *grace_started.get_or_insert(elapsed);
                    if elapsed - grace_started > GRACE_TIME {
                        return ProgramState::TimedOut(timeout);
                    }
                }
                PollResult::Quiet(Activity::Unknown) if is_past_timeout && output.is_empty() => {
                    return ProgramState::Silent;
                }
                PollResult::Quiet(_) if is_past_timeout => {
                    self.launcher.prompt_detector.learn_from_timeout(&text_of(output));
                    return ProgramState::Waiting;
                }
                PollResult::Printed => {
                    last_printed = Instant::now();
                    examined_output = None;
                }
                PollResult::Quiet(Activity::Busy) => {}
                PollResult::Quiet(activity) => {
                    let so_far = examined_output.unwrap_or_else(|| examine_output(output, is_complete));
                    if self.launcher.prompt_detector.detect_waiting(activity, &so_far, last_printed.elapsed()) {
                        return ProgramState::Waiting;
                    }
                    examined_output = Some(so_far);
                }
            }
        }
    }

    /// Waits up to `timeout` for the program to print, and appends what it prints to `output`. If it prints nothing,
    /// finds out whether it has exited, or else what it is doing.
    fn poll(&mut self, output: &mut Vec<u8>, timeout: Duration) -> PollResult {
        if self.read_chunk(output, timeout) > 0 {
            return PollResult::Printed;
        }
        let exit_status = self.group.exit_status();
        let activity = current_activity(&self.group, &self.channel);
        // The program may have printed just before it exited or began to wait, so the output is read once more.
        if self.read_chunk(output, Duration::ZERO) > 0 {
            return PollResult::Printed;
        }
        match exit_status {
            Some(status) => PollResult::Exited(status),
            None => PollResult::Quiet(activity),
        }
    }

    /// Waits up to `timeout` for one chunk of the program's output, appends it to `output`, and counts it towards the
    /// limit on output. Returns the chunk's length, which is 0 if nothing arrived.
    fn read_chunk(&mut self, output: &mut Vec<u8>, timeout: Duration) -> usize {
        let length = self.channel.read(output, timeout);
        self.bytes_printed += length;
        length
    }
}

/// How long to wait for output before the next look at a program that has been quiet for `silence`. The longer the
/// program has been quiet, the less often the checker looks.
fn poll_interval(silence: Duration) -> Duration {
    (silence / 4).clamp(MIN_POLL_INTERVAL, MAX_POLL_INTERVAL)
}

fn text_of(output: &[u8]) -> String {
    environment::without_java_notice(plain_text(output))
}

/// Turns a program's raw `output` into plain text, and asks `is_complete` whether the text has all that is expected.
fn examine_output(output: &[u8], is_complete: IsComplete<'_>) -> OutputSoFar {
    let text = text_of(output);
    OutputSoFar { is_complete: is_complete(&text), text }
}

impl Program for ProgramProcess<'_, '_> {
    /// Collects the process's output until it waits for an answer, exits, or has to be given up on. Returns that output
    /// as plain text, with the state that the process was then in.
    fn read_reply(&mut self, is_complete: IsComplete<'_>) -> ProgramReply {
        let mut output = Vec::new();
        let state = self.collect_output(&mut output, is_complete);
        self.has_asked = true;
        ProgramReply { text: text_of(&output), state }
    }

    /// Writes `line` and a newline to the process's input. An error in writing is ignored.
    fn send_line(&mut self, line: &str) {
        // If the program has gone, the wait for its next reply finds that out.
        let _ = self.channel.write(format!("{line}\n").as_bytes());
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::cell::RefCell;

    use super::*;

    #[test]
    fn a_question_that_comes_in_pieces_is_examined_again() {
        let folder = tempfile::tempdir().unwrap();
        let stop = AtomicBool::new(false);
        // The question mark is printed only after the checker has examined the first piece.
        let script = "printf Where; (until [ -e seen ]; do sleep 0.05; done; printf '?') & read answer";
        let mut launcher =
            ShellLauncher::new(script, folder.path(), ConnectionKind::Pipes, Duration::from_secs(20), &stop);
        let last_examined = RefCell::new(String::new());
        let reply = launcher.start().unwrap().read_reply(&|text| {
            if text == "Where" {
                std::fs::write(folder.path().join("seen"), "").unwrap();
            }
            last_examined.replace(text.into());
            text.ends_with('?')
        });
        assert_eq!(reply.text, "Where?");
        assert_eq!(last_examined.into_inner(), "Where?");
    }
}
