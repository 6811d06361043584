//! Running a shell command so that everything it starts can be ended with it.

use std::io;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus};

use process_wrap::std::{ChildWrapper, CommandWrap};

#[cfg(unix)]
pub(crate) fn command(line: &str) -> Command {
    let mut command = Command::new("/bin/sh");
    command.args(["-c", line]);
    command
}

#[cfg(windows)]
pub(crate) fn command(line: &str) -> Command {
    use std::os::windows::process::CommandExt;
    let mut command = Command::new("cmd");
    // `/D` skips the user's AutoRun commands, which could print. Left to itself, `cmd` ends with 1 for a missing
    // command; the caret puts off reading its real status until the line has run.
    command.raw_arg(format!("/D /S /C \"{line} & call exit %^errorlevel%\""));
    command
}

/// A running command in a process group of its own, or on Windows a job object. That also keeps the terminal's Ctrl-C
/// from looking like a crash. Dropping it ends the whole group.
pub(crate) struct Group {
    leader: Box<dyn ChildWrapper>,
    has_ended: bool,
}

impl Group {
    pub(crate) fn spawn(command: Command) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        {
            const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
            command.wrap(process_wrap::std::CreationFlags(CREATE_NEW_PROCESS_GROUP)).wrap(process_wrap::std::JobObject);
        }
        Ok(Self { leader: command.spawn()?, has_ended: false })
    }

    #[cfg(all(feature = "cli", target_os = "linux"))]
    pub(crate) fn id(&self) -> u32 {
        self.leader.id()
    }

    /// The three pipes, if all were asked for.
    pub(crate) fn take_pipes(&mut self) -> Option<(ChildStdin, ChildStdout, ChildStderr)> {
        Some((self.leader.stdin().take()?, self.leader.stdout().take()?, self.leader.stderr().take()?))
    }

    /// How the command itself ended, if it has, whatever it left running.
    pub(crate) fn exit_status(&mut self) -> Option<ExitStatus> {
        self.leader.inner_mut().try_wait().ok().flatten()
    }

    /// Ends the command and all that it has started, and waits for them.
    pub(crate) fn end(&mut self) {
        if !std::mem::replace(&mut self.has_ended, true) {
            // The command may have left its group. Each call fails only for what is gone already.
            let _ = self.leader.start_kill();
            if self.exit_status().is_none() {
                let _ = self.leader.inner_mut().start_kill();
            }
            let _ = self.leader.wait();
        }
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.end();
    }
}

/// Why the shell could not run its command, if that is what `status` says.
pub(crate) fn refusal(status: ExitStatus) -> Option<&'static str> {
    match status.code()? {
        126 => Some("not executable"),
        127 => Some("command not found"),
        9009 => Some("command not found; on Windows, Python is usually `py`"),
        _ => None,
    }
}
