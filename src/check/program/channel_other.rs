//! A program's input and output, where pipes cannot be polled. Threads do the blocking.

use std::io::{self, Read, Write};
use std::process::Command;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use super::Connection;

pub(super) struct Channel {
    input: Sender<Vec<u8>>,
    output: Receiver<Vec<u8>>,
}

impl Channel {
    /// Standard error joins standard output, in the order that a person would see them.
    pub(super) fn attach(command: &mut Command, _: Connection) -> io::Result<Self> {
        let ((its_input, mut writer), (mut reader, its_output)) = (io::pipe()?, io::pipe()?);
        command.stdin(its_input).stdout(its_output.try_clone()?).stderr(its_output);
        let ((input, to_write), (read, output)) = (mpsc::channel::<Vec<u8>>(), mpsc::sync_channel(1));
        thread::Builder::new().spawn(move || to_write.iter().try_for_each(|bytes| writer.write_all(&bytes)))?;
        thread::Builder::new().spawn(move || {
            let mut buffer = [0; 16 * 1024];
            while let Ok(count @ 1..) = reader.read(&mut buffer)
                && read.send(buffer[..count].to_vec()).is_ok()
            {}
        })?;
        Ok(Self { input, output })
    }

    pub(super) fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.input.send(bytes.to_vec()).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    /// Adds to `bytes` the first output that comes `within` this time, and returns its size.
    pub(super) fn read(&mut self, bytes: &mut Vec<u8>, within: Duration) -> usize {
        /// For the thread to pass on what is in the pipe already.
        const LEAST_WAIT: Duration = Duration::from_millis(2);
        let piece = self.output.recv_timeout(within.max(LEAST_WAIT));
        if piece == Err(RecvTimeoutError::Disconnected) {
            thread::sleep(within);
        }
        let piece = piece.unwrap_or_default();
        bytes.extend_from_slice(&piece);
        piece.len()
    }
}
