//! A bot's process and its three pipes.
//!
//! Threads do the reading and writing, so that a bot that blocks either cannot get past the deadline.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::failure::{Fault, MAX_REPLY};
use crate::arena::contender::Limits;
use crate::shell;

/// How much of the end of a bot's standard error is kept, in bytes.
const STDERR_KEPT: usize = 2048;
/// How long a bot has to exit by itself once its input has ended.
const GRACE: Duration = Duration::from_secs(1);
/// How often a wait looks up to see whether the run has been stopped.
const POLL: Duration = Duration::from_millis(50);

pub(super) struct Process {
    child: Child,
    /// Dropping this ends the bot's input.
    questions: Option<Sender<String>>,
    /// A reply in the pieces that it was read in, so that a timeout can show a half-written one.
    replies: Receiver<Vec<u8>>,
    stderr: Arc<Mutex<Vec<u8>>>,
    /// Disconnects when standard error has been read to its end.
    stderr_done: Receiver<()>,
    answered: bool,
    ended: bool,
}

impl Process {
    pub(super) fn start(command: &str) -> io::Result<Self> {
        let mut child =
            shell::command(command).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let ((ask, questions), (answer, replies), (done, stderr_done)) =
            (mpsc::channel(), mpsc::channel(), mpsc::channel());
        let stderr = Arc::default();
        let tail = Arc::clone(&stderr);
        let process = Self { child, questions: Some(ask), replies, stderr, stderr_done, answered: false, ended: false };
        let (Some(stdin), Some(stdout), Some(stderr)) = pipes else { return Err(io::ErrorKind::BrokenPipe.into()) };
        thread::Builder::new().spawn(move || converse(stdin, stdout, &questions, &answer))?;
        thread::Builder::new().spawn(move || keep_tail(stderr, &tail, done))?;
        Ok(process)
    }

    /// Sends one line and reads one into `reply`. A stopped run ends the wait as a timeout does.
    pub(super) fn exchange(&mut self, question: &str, limits: Limits<'_>, reply: &mut Vec<u8>) -> Result<(), Fault> {
        let asked = Instant::now();
        if let Some(questions) = &self.questions {
            // If the thread is gone, the wait below finds out why.
            let _ = questions.send(format!("{question}\n"));
        }
        while !reply.ends_with(b"\n") {
            let left = limits.move_timeout.saturating_sub(asked.elapsed());
            if reply.len() > MAX_REPLY {
                return Err(Fault::EndlessLine);
            } else if left.is_zero() || limits.check().is_err() {
                return Err(Fault::TimedOut(limits.move_timeout));
            }
            match self.replies.recv_timeout(left.min(POLL)) {
                Ok(piece) => reply.extend(piece),
                // Something that the bot started may be holding its output open.
                Err(RecvTimeoutError::Timeout) if self.exit_within(Duration::ZERO).is_none_or(|s| s.success()) => {}
                Err(_) => return Err(self.exit_fault()),
            }
        }
        self.answered = true;
        Ok(())
    }

    /// Ends the bot at once, and returns the tail of its standard error.
    pub(super) fn kill(mut self) -> Vec<u8> {
        self.end();
        let _ = self.stderr_done.recv_timeout(GRACE);
        self.stderr.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn exit_fault(&mut self) -> Fault {
        let Some(status) = self.exit_within(GRACE) else { return Fault::Exited("it closed its output".into()) };
        match shell::refusal(status).filter(|_| !self.answered) {
            Some(reason) => Fault::CannotStart(reason.into()),
            None => Fault::Exited(status.to_string()),
        }
    }

    fn exit_within(&mut self, patience: Duration) -> Option<ExitStatus> {
        let started = Instant::now();
        loop {
            match self.child.try_wait() {
                Ok(None) if started.elapsed() < patience => thread::sleep(Duration::from_millis(2)),
                status => return status.ok().flatten(),
            }
        }
    }

    fn end(&mut self) {
        shell::end(&mut self.child);
        self.ended = true;
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if !self.ended {
            self.questions = None;
            self.exit_within(GRACE);
            self.end();
        }
    }
}

/// Passes on each question and its reply, until either side has no more.
fn converse(mut stdin: ChildStdin, stdout: ChildStdout, questions: &Receiver<String>, replies: &Sender<Vec<u8>>) {
    let mut stdout = BufReader::with_capacity(MAX_REPLY, stdout);
    for question in questions {
        // A bot that has exited may still have left an answer to read.
        let _ = stdin.write_all(question.as_bytes());
        let (mut length, mut whole) = (0, false);
        while !whole {
            let Ok(bytes @ [_, ..]) = stdout.fill_buf() else { return };
            let piece = bytes.split_inclusive(|&byte| byte == b'\n').next().unwrap_or(bytes).to_vec();
            stdout.consume(piece.len());
            (length, whole) = (length + piece.len(), piece.ends_with(b"\n"));
            if replies.send(piece).is_err() || (length > MAX_REPLY && !whole) {
                return;
            }
        }
    }
    // A parting word must not kill the bot with a closed pipe before it has tidied up.
    drop(stdin);
    let _ = io::copy(&mut stdout, &mut io::sink());
}

fn keep_tail(mut stderr: ChildStderr, tail: &Mutex<Vec<u8>>, _done: Sender<()>) {
    let mut buffer = [0; 8192];
    while let Ok(length @ 1..) = stderr.read(&mut buffer) {
        let mut tail = tail.lock().unwrap_or_else(PoisonError::into_inner);
        tail.extend_from_slice(&buffer[..length]);
        let excess = tail.len().saturating_sub(STDERR_KEPT);
        tail.drain(..excess);
    }
}
