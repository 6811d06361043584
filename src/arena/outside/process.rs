//! The running process of an outside bot: writing lines to it, and reading lines from it within a timeout.

use std::path::Path;
use std::process::{ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{io, thread};

use super::stderr::StderrTail;
use crate::arena::bot_failure::{Fault, MAX_REPLY_BYTES};
use crate::arena::player::RunContext;
use crate::process::group::ProcessGroup;
use crate::process::stopwatch::Stopwatch;
use crate::process::{pipes, shell};

/// How long to wait for a process or a pipe that should be about to close.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);
/// How often a wait for an answer checks whether the run has been stopped.
const STOP_CHECK_INTERVAL: Duration = Duration::from_millis(50);
/// How often a wait for a silent bot to exit checks whether it has.
const EXIT_CHECK_INTERVAL: Duration = Duration::from_millis(2);

/// The process of an outside bot, with its three pipes. Dropping this kills the bot.
pub(super) struct BotProcess {
    command: String,
    group: ProcessGroup,
    /// The channel to the bot's standard input, or `None` once that input has been closed.
    input: Option<Sender<Vec<u8>>>,
    /// The bot's standard output comes in chunks, not in lines, so that a timeout can show a half-written line.
    output: Receiver<Vec<u8>>,
    /// The output that has been received, but not yet returned as a line.
    unread_output: Vec<u8>,
    stderr: StderrTail,
    has_answered: bool,
}

impl BotProcess {
    /// Starts a bot by running `command` in the shell. `show_stderr_line`, if it is given, is called with each line
    /// that the bot writes to standard error.
    pub(super) fn start(command: &str, show_stderr_line: Option<fn(&str)>) -> io::Result<Self> {
        let mut shell_command = shell::command(command);
        shell_command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut group = ProcessGroup::spawn(shell_command)?;
        let (stdin, stdout, stderr) = group.take_pipes().ok_or(io::ErrorKind::BrokenPipe)?;
        Ok(Self {
            command: command.to_owned(),
            group,
            input: Some(pipes::spawn_writer(stdin)?),
            output: pipes::spawn_reader(stdout)?,
            unread_output: Vec::new(),
            stderr: StderrTail::start_reading(stderr, show_stderr_line)?,
            has_answered: false,
        })
    }

    /// The shell command that started the bot.
    pub(super) fn command(&self) -> &str {
        &self.command
    }

    /// Whether at least one whole line has been read from the bot, legal or not.
    pub(super) const fn has_answered(&self) -> bool {
        self.has_answered
    }

    /// Sends `line` and a newline to the bot's input, without waiting. Does nothing if the input has been closed.
    pub(super) fn send_line(&self, line: &str) {
        if let Some(input) = &self.input {
            // If the bot has gone, the wait for its answer finds out why.
            let _ = input.send(format!("{line}\n").into_bytes());
        }
    }

    /// Closes the bot's standard input, once the lines that were already sent have been written.
    pub(super) fn close_input(&mut self) {
        self.input = None;
    }

    /// Waits for the bot's next line of output, and returns it with its newline. Fails if the line is too long, the
    /// bot exits, or the timeout passes. If the run is stopped, the wait also ends with a timeout error.
    pub(super) fn read_line(&mut self, context: RunContext<'_>) -> Result<Vec<u8>, Fault> {
        let timeout = context.bot_settings.timeout;
        let mut stopwatch = Stopwatch::start();
        loop {
            if let Some(line) = self.take_complete_line()? {
                self.has_answered = true;
                return Ok(line);
            }
            let time_left = timeout.saturating_sub(stopwatch.elapsed());
            if time_left.is_zero() || context.is_stopped() {
                return Err(Fault::TimedOut(timeout));
            }
            match self.output.recv_timeout(time_left.min(STOP_CHECK_INTERVAL)) {
                Ok(chunk) => self.unread_output.extend(chunk),
                Err(RecvTimeoutError::Disconnected) => return Err(self.explain_early_exit()),
                Err(RecvTimeoutError::Timeout) => {
                    // The output of a bot that has crashed stays open if a process that the bot started still has it.
                    let exit_status = self.group.exit_status();
                    if exit_status.is_some_and(|status| !status.success()) {
                        return Err(self.explain_early_exit());
                    }
                }
            }
        }
    }

    /// Removes the first line from the unread output and returns it with its newline, or returns `None` if the newline
    /// has not arrived yet. Fails if the line, complete or not, is too long.
    fn take_complete_line(&mut self) -> Result<Option<Vec<u8>>, Fault> {
        let newline_index = self.unread_output.iter().position(|&byte| byte == b'\n');
        let line = &self.unread_output[..newline_index.unwrap_or(self.unread_output.len())];
        if line.strip_suffix(b"\r").unwrap_or(line).len() > MAX_REPLY_BYTES {
            return Err(Fault::EndlessLine);
        }
        let Some(newline_index) = newline_index else { return Ok(None) };
        Ok(Some(self.unread_output.drain(..=newline_index).collect()))
    }

    /// The output that the bot has written beyond its answers. If there is none yet, waits up to `timeout` for some.
    pub(super) fn extra_output(&mut self, timeout: Duration) -> &[u8] {
        if self.unread_output.is_empty() {
            self.unread_output = self.output.recv_timeout(timeout).unwrap_or_default();
        }
        &self.unread_output
    }

    /// Waits for the bot to exit, for as long as `keep_waiting` returns true. Returns the bot's exit status, or `None`
    /// if the bot is still running.
    pub(super) fn wait_for_exit_while(&mut self, mut keep_waiting: impl FnMut() -> bool) -> Option<ExitStatus> {
        while self.group.exit_status().is_none() && keep_waiting() {
            // A full pipe would block the bot before it could exit, so its output is read. Only the start is stored.
            match self.output.try_recv() {
                Ok(chunk) if self.unread_output.len() < MAX_REPLY_BYTES => self.unread_output.extend(chunk),
                Ok(_) => {}
                Err(_) => thread::sleep(EXIT_CHECK_INTERVAL),
            }
        }
        self.group.exit_status()
    }

    /// Kills the bot, so that its output ends, and returns the start of what it wrote after its last answer.
    pub(super) fn kill_and_read_extra_output(&mut self) -> &[u8] {
        self.group.kill();
        self.extra_output(CLOSE_TIMEOUT)
    }

    /// Kills the bot if it is still running, and returns the end of what it wrote to standard error.
    pub(super) fn kill_and_read_stderr(mut self) -> Vec<u8> {
        self.group.kill();
        self.stderr.wait_for_end(CLOSE_TIMEOUT)
    }

    /// Works out the fault of a bot that has stopped without answering: it never started, it exited, or it only closed
    /// its output. Waits a moment for the bot's exit status.
    fn explain_early_exit(&mut self) -> Fault {
        let mut stopwatch = Stopwatch::start();
        let Some(status) = self.wait_for_exit_while(|| stopwatch.elapsed() < CLOSE_TIMEOUT) else {
            return Fault::Exited("it closed its output".into());
        };
        match shell::start_error(status, &self.command, Path::new(".")) {
            Some(reason) if !self.has_answered => Fault::CannotStart(reason.into()),
            _ => Fault::Exited(status.to_string()),
        }
    }
}
