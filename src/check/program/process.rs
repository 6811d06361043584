//! Running the checked program as a real process, and collecting its output until it waits for an answer.

use std::io;
use std::process::ExitStatus;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::activity::{Activity, current_activity, is_short_of_processor};
use super::channel::ProgramChannel;
use super::command::{self, CommandLine, Workplace};
use super::game_host;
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
const WATCH_INTERVAL: Duration = Duration::from_millis(100);
const GRACE_TIME: Duration = Duration::from_millis(300);
const MIN_POLL_INTERVAL: Duration = Duration::from_micros(300);
const MAX_POLL_INTERVAL: Duration = Duration::from_millis(20);

/// A launcher that starts the checked program as a real process.
pub(in crate::check) struct ProcessLauncher<'a> {
    line: &'a CommandLine,
    place: Workplace<'a>,
    connection: ConnectionKind,
    /// How long the program may take to ask its next question.
    timeout: Duration,
    /// This flag is set when the user stops the check.
    stop_requested: &'a AtomicBool,
    prompt_detector: PromptDetector,
    last_watched: Instant,
    /// A game host that is ready for another run.
    idle_host: Option<Process>,
}

struct Process {
    group: ProcessGroup,
    channel: ProgramChannel,
}

impl<'a> ProcessLauncher<'a> {
    /// A launcher that will run `line` in `place`. Nothing is started yet.
    pub(in crate::check) fn new(
        line: &'a CommandLine,
        place: Workplace<'a>,
        connection: ConnectionKind,
        timeout: Duration,
        stop_requested: &'a AtomicBool,
    ) -> Self {
        let prompt_detector = PromptDetector::default();
        Self {
            line,
            place,
            connection,
            timeout,
            stop_requested,
            prompt_detector,
            last_watched: Instant::now(),
            idle_host: None,
        }
    }

    /// Puts the command's exit `status` into words, and notes whether it means success or a failure to start.
    fn describe_exit(&self, status: ExitStatus) -> ProgramExit {
        let start_error = match self.line {
            CommandLine::Shell(line) => shell::start_error(status, line, self.place.folder),
            CommandLine::Direct { .. } => None,
        };
        let description = match start_error {
            Some(reason) => reason.to_owned(),
            None => status.to_string().replace(':', ""),
        };
        ProgramExit { status: description, is_success: status.success(), could_not_start: start_error.is_some() }
    }

    /// The limit of its sandbox that the program is over. The `group` of its processes is looked at only now and then.
    fn exceeded_limit(&mut self, group: &ProcessGroup) -> Option<String> {
        let sandbox = self.place.sandbox?;
        if self.last_watched.elapsed() >= WATCH_INTERVAL {
            sandbox.watch(group.leader_id());
            self.last_watched = Instant::now();
        }
        sandbox.exceeded_limit().map(Into::into)
    }
}

impl Launcher for ProcessLauncher<'_> {
    fn start(&mut self) -> io::Result<Box<dyn Program + '_>> {
        let mut process = match self.idle_host.take() {
            Some(host) => host,
            None => {
                let mut command = self.place.command(self.line);
                let channel = ProgramChannel::attach(&mut command, self.connection)?;
                Process { group: ProcessGroup::spawn(command)?, channel }
            }
        };
        if self.connection == ConnectionKind::GameHost {
            // If the host has gone, the wait for its first reply finds that out.
            let _ = process.channel.write(format!("{}\n", game_host::START).as_bytes());
        }
        let reader = OutputReader { bytes_printed: 0, has_asked: false, is_host_ready: false, launcher: self };
        Ok(Box::new(ProgramProcess { process: Some(process), end: None, reader }))
    }
}

/// Runs a program that asks no questions, such as a compiler, and returns all that it prints.
pub(in crate::check) fn run_to_end(
    line: &CommandLine,
    place: Workplace<'_>,
    timeout: Duration,
    stop: &AtomicBool,
) -> ProgramReply {
    let mut launcher = ProcessLauncher::new(line, place, ConnectionKind::Pipes, timeout / START_TIMEOUT_FACTOR, stop);
    match launcher.start() {
        Ok(mut program) => program.read_reply(&|_| false),
        Err(error) => ProgramReply { text: error.to_string(), state: ProgramState::Stopped },
    }
}

/// One run of the checked program.
struct ProgramProcess<'launcher, 'a> {
    /// This is `None` only while the run is dropped.
    process: Option<Process>,
    /// The state in which the run ended.
    end: Option<ProgramState>,
    reader: OutputReader<'launcher, 'a>,
}

/// Collects the output of one run.
struct OutputReader<'launcher, 'a> {
    /// How much the program has printed since it started.
    bytes_printed: usize,
    has_asked: bool,
    /// Whether the last reply ended with a signal from a game host, which can then start another run.
    is_host_ready: bool,
    launcher: &'launcher mut ProcessLauncher<'a>,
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

impl OutputReader<'_, '_> {
    /// Appends what the program prints to `output`, until the program waits for an answer, exits, times out or prints
    /// too much, or the user stops the check. Returns which of these happened.
    fn collect_output(
        &mut self,
        process: &mut Process,
        output: &mut Vec<u8>,
        is_complete: IsComplete<'_>,
    ) -> ProgramState {
        let mut stopwatch = Stopwatch::start();
        let mut last_printed = Instant::now();
        // Examining the output can be slow, so the result is reused until the program prints more.
        let mut examined_output = None;
        let mut grace_started = None;
        let timeout = self.launcher.timeout.saturating_mul(if self.has_asked { 1 } else { START_TIMEOUT_FACTOR });
        loop {
            let elapsed = stopwatch.elapsed();
            // The time in which other programs had the processors does not count against this one.
            let has_used_its_time = elapsed > timeout && !is_short_of_processor(&process.group, timeout);
            if !has_used_its_time && elapsed > timeout.saturating_mul(BUSY_TIMEOUT_FACTOR) {
                return ProgramState::Starved;
            }
            if self.launcher.stop_requested.load(Ordering::Relaxed) {
                return ProgramState::Stopped;
            }
            if self.bytes_printed > MAX_OUTPUT_BYTES {
                return ProgramState::TooMuchOutput;
            }
            if let Some(limit) = self.launcher.exceeded_limit(&process.group) {
                return ProgramState::OverLimit(limit);
            }
            let polled = self.poll(process, output, poll_interval(last_printed.elapsed()));
            if self.is_hosted()
                && let Some(state) = game_host::take_signal(output)
            {
                self.is_host_ready = true;
                return state;
            }
            match polled {
                PollResult::Exited(status) => return ProgramState::Exited(self.launcher.describe_exit(status)),
                // A program that was kept waiting may be asking just now, so it gets a little longer for that.
                PollResult::Printed | PollResult::Quiet(Activity::Busy) if has_used_its_time => {
                    let grace_started = *grace_started.get_or_insert(elapsed);
                    if elapsed - grace_started > GRACE_TIME {
                        return ProgramState::TimedOut(timeout);
                    }
                }
                PollResult::Quiet(Activity::Unknown) if has_used_its_time && output.is_empty() => {
                    return ProgramState::Silent;
                }
                PollResult::Quiet(_) if has_used_its_time => {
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

    fn is_hosted(&self) -> bool {
        self.launcher.connection == ConnectionKind::GameHost
    }

    /// Waits up to `timeout` for the program to print, and appends what it prints to `output`. If it prints nothing,
    /// finds out whether it has exited, or else what it is doing.
    fn poll(&mut self, process: &mut Process, output: &mut Vec<u8>, timeout: Duration) -> PollResult {
        if self.read_chunk(process, output, timeout) > 0 {
            return PollResult::Printed;
        }
        let exit_status = process.group.exit_status();
        let activity =
            if self.is_hosted() { Activity::Busy } else { current_activity(&process.group, &process.channel) };
        // The program may have printed just before it exited or began to wait, so the output is read once more.
        if self.read_chunk(process, output, Duration::ZERO) > 0 {
            return PollResult::Printed;
        }
        match exit_status {
            Some(status) => PollResult::Exited(status),
            None => PollResult::Quiet(activity),
        }
    }

    /// Waits up to `timeout` for one chunk of the program's output, appends it to `output`, and counts it towards the
    /// limit on output. Returns the chunk's length, which is 0 if nothing arrived.
    fn read_chunk(&mut self, process: &mut Process, output: &mut Vec<u8>, timeout: Duration) -> usize {
        let length = process.channel.read(output, timeout);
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
    command::without_java_notice(plain_text(output))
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
        let state = match (&self.end, &mut self.process) {
            (None, Some(process)) => {
                self.reader.is_host_ready = false;
                self.reader.collect_output(process, &mut output, is_complete)
            }
            (end, _) => end.clone().unwrap_or(ProgramState::Stopped),
        };
        self.reader.has_asked = true;
        self.end = Some(state.clone()).filter(|state| *state != ProgramState::Waiting);
        ProgramReply { text: text_of(&output), state }
    }

    /// Writes `line` and a newline to the process's input. An error in writing is ignored.
    fn send_line(&mut self, line: &str) {
        if let Some(process) = self.process.as_mut().filter(|_| self.end.is_none()) {
            // If the program has gone, the wait for its next reply finds that out.
            let _ = process.channel.write(format!("{line}\n").as_bytes());
        }
    }
}

impl Drop for ProgramProcess<'_, '_> {
    fn drop(&mut self) {
        self.reader.launcher.idle_host = self.process.take().filter(|_| self.reader.is_host_ready);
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
        let line = CommandLine::Shell(script.into());
        let place = Workplace { folder: folder.path(), sandbox: None };
        let mut launcher = ProcessLauncher::new(&line, place, ConnectionKind::Pipes, Duration::from_secs(20), &stop);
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
