//! A bot's process and its three pipes.
//!
//! Threads do the reading and writing, so that a bot that blocks either cannot get past the deadline.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{ChildStderr, ChildStdout, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use super::failure::{Fault, MAX_REPLY};
use crate::arena::contender::Limits;
use crate::process::shell::{self, Group};
use crate::process::stopwatch::Stopwatch;
use crate::text::escape;

/// How much of the end of a bot's standard error is kept, in bytes.
const STDERR_KEPT: usize = 2048;
/// A longer line of standard error is shown in parts.
const STDERR_LINE: u64 = 4096;
/// For a process or a pipe that is closing.
const WAIT_FOR_AN_END: Duration = Duration::from_secs(1);
/// How often a wait looks up to see whether the run has been stopped.
const POLL: Duration = Duration::from_millis(50);

pub(super) struct Process {
    command: String,
    group: Group,
    /// Dropping this ends the bot's input.
    input: Option<Sender<String>>,
    /// In the pieces that it was read in, so that a timeout can show a half-written line.
    output: Receiver<Vec<u8>>,
    /// Received, and not yet taken as an answer.
    unread: Vec<u8>,
    stderr: Arc<Mutex<Vec<u8>>>,
    /// Disconnects when standard error has been read to its end.
    stderr_done: Receiver<()>,
    has_answered: bool,
}

impl Process {
    /// `log` is shown each line of the bot's standard error.
    pub(super) fn start(line: &str, log: Option<fn(&str)>) -> io::Result<Self> {
        let mut command = shell::command(line);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut group = Group::spawn(command)?;
        let (mut stdin, stdout, stderr) = group.take_pipes().ok_or(io::ErrorKind::BrokenPipe)?;

        let (input, to_write) = mpsc::channel::<String>();
        thread::Builder::new().spawn(move || to_write.iter().try_for_each(|line| stdin.write_all(line.as_bytes())))?;
        let (read, output) = mpsc::sync_channel(1);
        thread::Builder::new().spawn(move || pass_on(stdout, &read))?;
        let ((done, stderr_done), tail) = (mpsc::channel(), Arc::default());
        let kept = Arc::clone(&tail);
        thread::Builder::new().spawn(move || keep_tail(stderr, &kept, log, done))?;
        let (command, input, unread) = (line.to_owned(), Some(input), Vec::new());
        Ok(Self { command, group, input, output, unread, stderr: tail, stderr_done, has_answered: false })
    }

    pub(super) fn send(&self, line: &str) {
        if let Some(input) = &self.input {
            // If the bot has gone, waiting for its answer finds out why.
            let _ = input.send(format!("{line}\n"));
        }
    }

    /// The next line. A stopped run ends the wait as a timeout does.
    pub(super) fn read_answer(&mut self, limits: Limits<'_>) -> Result<Vec<u8>, Fault> {
        let mut waited = Stopwatch::start();
        loop {
            let end = self.unread.iter().position(|&byte| byte == b'\n');
            let line = &self.unread[..end.unwrap_or(self.unread.len())];
            let left = limits.bots.timeout.saturating_sub(waited.elapsed());
            if line.strip_suffix(b"\r").unwrap_or(line).len() > MAX_REPLY {
                return Err(Fault::EndlessLine);
            } else if let Some(end) = end {
                self.has_answered = true;
                return Ok(self.unread.drain(..=end).collect());
            } else if left.is_zero() || limits.check().is_err() {
                return Err(Fault::TimedOut(limits.bots.timeout));
            }
            match self.output.recv_timeout(left.min(POLL)) {
                Ok(piece) => self.unread.extend(piece),
                // Something that the bot started may be holding its output open.
                Err(RecvTimeoutError::Timeout) if self.group.exit_status().is_none_or(|status| status.success()) => {}
                Err(_) => return Err(self.exit_fault()),
            }
        }
    }

    /// What the bot has written beyond its answers, or starts to write `within` this time.
    pub(super) fn surplus(&mut self, within: Duration) -> &[u8] {
        if self.unread.is_empty() {
            self.unread = self.output.recv_timeout(within).unwrap_or_default();
        }
        &self.unread
    }

    pub(super) const fn has_answered(&self) -> bool {
        self.has_answered
    }

    pub(super) fn close_input(&mut self) {
        self.input = None;
    }

    /// Waits for the bot to exit, for as long as `is_patient`.
    pub(super) fn exit_while(&mut self, mut is_patient: impl FnMut() -> bool) -> Option<ExitStatus> {
        while self.group.exit_status().is_none() && is_patient() {
            // Reading on keeps a long farewell from blocking the bot before it has tidied up.
            match self.output.try_recv() {
                Ok(piece) if self.unread.len() < MAX_REPLY => self.unread.extend(piece),
                Ok(_) => {}
                Err(_) => thread::sleep(Duration::from_millis(2)),
            }
        }
        self.group.exit_status()
    }

    /// The start of what the bot wrote after its last answer. This ends it, so that its output ends.
    pub(super) fn last_words(&mut self) -> &[u8] {
        self.group.end();
        self.surplus(WAIT_FOR_AN_END)
    }

    /// Ends the bot at once, and returns the tail of its standard error.
    pub(super) fn kill(mut self) -> Vec<u8> {
        self.group.end();
        let _ = self.stderr_done.recv_timeout(WAIT_FOR_AN_END);
        self.stderr.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn exit_fault(&mut self) -> Fault {
        let mut waited = Stopwatch::start();
        let Some(status) = self.exit_while(|| waited.elapsed() < WAIT_FOR_AN_END) else {
            return Fault::Exited("it closed its output".into());
        };
        match shell::refusal(status, &self.command, Path::new(".")).filter(|_| !self.has_answered) {
            Some(reason) => Fault::CannotStart(reason.into()),
            None => Fault::Exited(status.to_string()),
        }
    }
}

fn pass_on(mut stdout: ChildStdout, output: &SyncSender<Vec<u8>>) {
    let mut buffer = [0; MAX_REPLY];
    while let Ok(length @ 1..) = stdout.read(&mut buffer)
        && output.send(buffer[..length].to_vec()).is_ok()
    {}
}

fn keep_tail(stderr: ChildStderr, tail: &Mutex<Vec<u8>>, log: Option<fn(&str)>, _done: Sender<()>) {
    let (mut stderr, mut line) = (BufReader::new(stderr), Vec::new());
    while let Ok(1..) = stderr.by_ref().take(STDERR_LINE).read_until(b'\n', &mut line) {
        if let Some(log) = log {
            log(&escape(&String::from_utf8_lossy(&line).trim_end().replace('\t', "    ")));
        }
        let mut tail = tail.lock().unwrap_or_else(PoisonError::into_inner);
        tail.append(&mut line);
        let excess = tail.len().saturating_sub(STDERR_KEPT);
        tail.drain(..excess);
    }
}
