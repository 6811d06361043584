//! Reading a bot's standard error in the background, and remembering the end of it for error messages.

use std::io::{self, BufRead, BufReader, Read};
use std::process::ChildStderr;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use crate::text::escape;

/// How much of the end of a bot's standard error is remembered.
const MAX_TAIL_BYTES: usize = 2048;
/// A line of standard error that is longer than this is read, and shown, in parts.
const MAX_LINE_BYTES: u64 = 4096;

/// The last bytes that a bot has written to standard error. A background thread keeps them up to date.
pub(super) struct StderrTail {
    bytes: Arc<Mutex<Vec<u8>>>,
    /// The thread sends a message on this channel when it has read standard error to its end.
    finished: Receiver<()>,
}

impl StderrTail {
    /// Starts a thread that reads `stderr` to its end. The thread calls `show_line`, if it is given, with each line.
    pub(super) fn start_reading(stderr: ChildStderr, show_line: Option<fn(&str)>) -> io::Result<Self> {
        let bytes = Arc::default();
        let shared_bytes = Arc::clone(&bytes);
        let (finished_sender, finished) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            read_into_tail(stderr, &shared_bytes, show_line);
            let _ = finished_sender.send(());
        })?;
        Ok(Self { bytes, finished })
    }

    /// Waits up to `timeout` for the bot's standard error to end, and returns the last bytes that have been read.
    pub(super) fn wait_for_end(&self, timeout: Duration) -> Vec<u8> {
        let _ = self.finished.recv_timeout(timeout);
        self.bytes.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

/// Reads `stderr` to its end, line by line, so that `tail` always holds the last bytes read. `show_line`, if it is
/// given, is called with each line, made safe for a terminal.
fn read_into_tail(stderr: ChildStderr, tail: &Mutex<Vec<u8>>, show_line: Option<fn(&str)>) {
    let mut reader = BufReader::new(stderr);
    let mut line = Vec::new();
    while let Ok(1..) = reader.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line) {
        if let Some(show_line) = show_line {
            let text = String::from_utf8_lossy(&line).trim_end().replace('\t', "    ");
            show_line(&escape(&text));
        }
        let mut tail = tail.lock().unwrap_or_else(PoisonError::into_inner);
        tail.append(&mut line);
        let excess = tail.len().saturating_sub(MAX_TAIL_BYTES);
        tail.drain(..excess);
    }
}
