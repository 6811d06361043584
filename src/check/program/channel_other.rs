//! A program's input and output on systems where pipes cannot be polled. Background threads read and write the pipes.

use std::process::Command;
use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};
use std::{io, thread};

use super::ConnectionKind;
use crate::process::pipes;

/// Every read waits at least this long, so that the reading thread can pass on what is already in the pipe.
const MIN_READ_TIMEOUT: Duration = Duration::from_millis(2);
/// On Windows a channel's own timeout is never shorter than 15.6 ms. A sleep is exact, so short sleeps are used.
const SLEEP_BETWEEN_LOOKS: Duration = Duration::from_micros(500);

/// The checker's ends of a program's input and output.
pub(super) struct ProgramChannel {
    input: Sender<Vec<u8>>,
    output: Receiver<Vec<u8>>,
}

impl ProgramChannel {
    /// Connects the input and output of `command` to new pipes, even if a terminal is asked for, and returns the
    /// checker's ends. Standard error joins standard output, in the order that a person would see them.
    pub(super) fn attach(command: &mut Command, _connection: ConnectionKind) -> io::Result<Self> {
        let (program_input, input_writer) = io::pipe()?;
        let (output_reader, program_output) = io::pipe()?;
        command.stdin(program_input).stdout(program_output.try_clone()?).stderr(program_output);
        Ok(Self { input: pipes::spawn_writer(input_writer)?, output: pipes::spawn_reader(output_reader)? })
    }

    /// Sends `bytes` to the program's input, without waiting for the program to read them.
    pub(super) fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.input.send(bytes.to_vec()).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    /// Waits up to `timeout` for output from the program, and appends the first chunk that arrives to `output`.
    /// Returns the number of bytes appended.
    pub(super) fn read(&mut self, output: &mut Vec<u8>, timeout: Duration) -> usize {
        let started = Instant::now();
        loop {
            if let Ok(chunk) = self.output.try_recv() {
                output.extend_from_slice(&chunk);
                return chunk.len();
            }
            if started.elapsed() >= timeout.max(MIN_READ_TIMEOUT) {
                return 0;
            }
            thread::sleep(SLEEP_BETWEEN_LOOKS);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_program_is_sent_comes_back_through_its_output() {
        let mut command =
            crate::process::shell::command(if cfg!(windows) { "set /p word= && set word" } else { "head -1" });
        let mut channel = ProgramChannel::attach(&mut command, ConnectionKind::Pipes).unwrap();
        let mut child = command.spawn().unwrap();
        let mut output = Vec::new();
        assert_eq!(channel.read(&mut output, Duration::ZERO), 0);
        channel.write(b"hello\n").unwrap();
        channel.read(&mut output, Duration::from_secs(60));
        assert!(String::from_utf8_lossy(&output).contains("hello"));
        child.wait().unwrap();
    }
}
