//! A program's input and output, as pipes or as a terminal. Neither reading nor writing can block.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::OwnedFd;
use std::process::Command;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::io::FdFlags;
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, LocalModes, OptionalActions};

use super::Connection;

pub(super) struct Channel {
    input: File,
    output: File,
    /// Of the program's end of its input.
    #[cfg(target_os = "linux")]
    pub(super) input_file: std::fs::Metadata,
}

impl Channel {
    /// Standard error joins standard output, in the order that a person would see them.
    pub(super) fn attach(command: &mut Command, connection: Connection) -> io::Result<Self> {
        let ((its_input, input), (output, its_output)): ((OwnedFd, OwnedFd), (OwnedFd, OwnedFd)) = match connection {
            Connection::Pipes => (pipe()?, pipe()?),
            Connection::Terminal => {
                let (ours, its) = terminal()?;
                ((its.try_clone()?, ours.try_clone()?), (ours, its))
            }
        };
        rustix::fs::fcntl_setfl(&input, OFlags::NONBLOCK)?;
        let its_input = File::from(its_input);
        let channel = Self {
            input: input.into(),
            output: output.into(),
            #[cfg(target_os = "linux")]
            input_file: its_input.metadata()?,
        };
        command.stdin(its_input).stdout(its_output.try_clone()?).stderr(its_output);
        Ok(channel)
    }

    pub(super) fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.input.write_all(bytes)
    }

    /// Adds to `bytes` the first output that comes `within` this time, and returns its size.
    pub(super) fn read(&mut self, bytes: &mut Vec<u8>, within: Duration) -> usize {
        let limit = Timespec::try_from(within).unwrap_or_default();
        if poll(&mut [PollFd::new(&self.output, PollFlags::IN)], Some(&limit)) != Ok(1) {
            return 0;
        }
        let mut buffer = [0; 16 * 1024];
        let count = self.output.read(&mut buffer).unwrap_or(0);
        if count == 0 {
            // An output that has ended is always ready.
            std::thread::sleep(within);
        }
        bytes.extend_from_slice(&buffer[..count]);
        count
    }
}

/// The end to read from, and the end to write to.
fn pipe() -> io::Result<(OwnedFd, OwnedFd)> {
    io::pipe().map(|(reader, writer)| (reader.into(), writer.into()))
}

/// Our end, and the program's. What is typed is not echoed.
fn terminal() -> io::Result<(OwnedFd, OwnedFd)> {
    let ours = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
    rustix::io::fcntl_setfd(&ours, FdFlags::CLOEXEC)?;
    pty::grantpt(&ours)?;
    pty::unlockpt(&ours)?;
    let name = pty::ptsname(&ours, Vec::new())?;
    let its = rustix::fs::open(name, OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty())?;
    let mut settings = termios::tcgetattr(&its)?;
    settings.local_modes -= LocalModes::ECHO;
    termios::tcsetattr(&its, OptionalActions::Now, &settings)?;
    Ok((ours, its))
}
