//! A program's input and output on Unix, as pipes or as a terminal. Neither reading nor writing can block for long.
//!
//! The output is polled here, and not read on a background thread as it is for a bot. When the checker sees that a
//! program waits for input, it must be sure that it has all the output, and a thread could still be holding some.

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

use super::ConnectionKind;
use crate::process::pipes::MAX_CHUNK_BYTES;

/// The checker's ends of a program's input and output.
pub(super) struct ProgramChannel {
    input: File,
    output: File,
    /// The metadata of the program's own end of its input, by which a read of that input is recognised.
    #[cfg(target_os = "linux")]
    pub(super) input_metadata: std::fs::Metadata,
}

impl ProgramChannel {
    /// Connects the input and output of `command` to new pipes or to a new terminal, and returns the checker's ends.
    /// Standard error joins standard output, in the order that a person would see them.
    pub(super) fn attach(command: &mut Command, connection: ConnectionKind) -> io::Result<Self> {
        let ends = match connection {
            ConnectionKind::Pipes | ConnectionKind::GameHost => ChannelEnds::open_pipes()?,
            ConnectionKind::Terminal => ChannelEnds::open_terminal()?,
        };
        rustix::fs::fcntl_setfl(&ends.input_writer, OFlags::NONBLOCK)?;
        let program_input = File::from(ends.program_input);
        let channel = Self {
            input: ends.input_writer.into(),
            output: ends.output_reader.into(),
            #[cfg(target_os = "linux")]
            input_metadata: program_input.metadata()?,
        };
        command.stdin(program_input).stdout(ends.program_output.try_clone()?).stderr(ends.program_output);
        Ok(channel)
    }

    /// Writes `bytes` to the program's input. If the input is full, this fails and does not wait.
    pub(super) fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.input.write_all(bytes)
    }

    /// Waits up to `timeout` for output from the program, and appends the first chunk that arrives to `output`.
    /// Returns the number of bytes appended.
    pub(super) fn read(&mut self, output: &mut Vec<u8>, timeout: Duration) -> usize {
        let poll_timeout = Timespec::try_from(timeout).unwrap_or_default();
        let ready_files = poll(&mut [PollFd::new(&self.output, PollFlags::IN)], Some(&poll_timeout));
        if ready_files != Ok(1) {
            return 0;
        }
        let mut buffer = [0; MAX_CHUNK_BYTES];
        let length = self.output.read(&mut buffer).unwrap_or(0);
        if length == 0 {
            // A closed output is always ready, so without this sleep the caller's loop would spin.
            std::thread::sleep(timeout);
        }
        output.extend_from_slice(&buffer[..length]);
        length
    }
}

/// Both ends of a program's input and both ends of its output, before the program is started.
struct ChannelEnds {
    /// The checker writes to this end, and the program reads the same bytes from `program_input`.
    input_writer: OwnedFd,
    program_input: OwnedFd,
    /// The checker reads from this end what the program writes to `program_output`.
    output_reader: OwnedFd,
    program_output: OwnedFd,
}

impl ChannelEnds {
    /// Opens one pipe for a program's input and another for its output.
    fn open_pipes() -> io::Result<Self> {
        let (program_input, input_writer) = io::pipe()?;
        let (output_reader, program_output) = io::pipe()?;
        Ok(Self {
            input_writer: input_writer.into(),
            program_input: program_input.into(),
            output_reader: output_reader.into(),
            program_output: program_output.into(),
        })
    }

    /// Opens one pseudo-terminal for both a program's input and its output. The terminal does not echo what is typed.
    fn open_terminal() -> io::Result<Self> {
        let checker_end = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
        rustix::io::fcntl_setfd(&checker_end, FdFlags::CLOEXEC)?;
        pty::grantpt(&checker_end)?;
        pty::unlockpt(&checker_end)?;
        let path = pty::ptsname(&checker_end, Vec::new())?;
        let program_end = rustix::fs::open(path, OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty())?;

        let mut settings = termios::tcgetattr(&program_end)?;
        settings.local_modes -= LocalModes::ECHO;
        termios::tcsetattr(&program_end, OptionalActions::Now, &settings)?;
        Ok(Self {
            input_writer: checker_end.try_clone()?,
            program_input: program_end.try_clone()?,
            output_reader: checker_end,
            program_output: program_end,
        })
    }
}
