//! A program's input and output on systems where pipes cannot be polled. Background threads read and write the pipes.

use std::process::Command;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{io, thread};

use super::ConnectionKind;
use crate::process::pipes;

/// Every read waits at least this long, so that the reading thread can pass on what is already in the pipe.
const MIN_READ_TIMEOUT: Duration = Duration::from_millis(2);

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
        match self.output.recv_timeout(timeout.max(MIN_READ_TIMEOUT)) {
            Ok(chunk) => {
                output.extend_from_slice(&chunk);
                chunk.len()
            }
            Err(RecvTimeoutError::Timeout) => 0,
            Err(RecvTimeoutError::Disconnected) => {
                // A closed output answers at once, so without this sleep the caller's loop would spin.
                thread::sleep(timeout);
                0
            }
        }
    }
}
