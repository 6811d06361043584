//! Starting a command so that everything that it starts can be killed with it.

use std::io;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus};

use process_wrap::std::{ChildWrapper, CommandWrap};

/// A running command and all the processes that it starts. Dropping the group kills them all.
///
/// This is a process group on Unix and a job object on Windows. The terminal's Ctrl-C does not reach the group, so
/// Ctrl-C cannot look like a crash of the command.
pub(crate) struct ProcessGroup {
    /// The process of the command itself.
    leader: Box<dyn ChildWrapper>,
    was_killed: bool,
}

impl ProcessGroup {
    /// Starts `command` in a new group.
    pub(crate) fn spawn(command: Command) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        {
            const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
            command.wrap(process_wrap::std::CreationFlags(CREATE_NEW_PROCESS_GROUP)).wrap(process_wrap::std::JobObject);
        }
        Ok(Self { leader: command.spawn()?, was_killed: false })
    }

    /// The process ID of the command itself.
    #[cfg(feature = "cli")]
    pub(crate) fn leader_id(&self) -> u32 {
        self.leader.id()
    }

    /// Takes the pipes to the command's standard input, output and error. Returns `None` unless all three were piped.
    pub(crate) fn take_pipes(&mut self) -> Option<(ChildStdin, ChildStdout, ChildStderr)> {
        let stdin = self.leader.stdin().take()?;
        let stdout = self.leader.stdout().take()?;
        let stderr = self.leader.stderr().take()?;
        Some((stdin, stdout, stderr))
    }

    /// The exit status of the command itself, or `None` while it runs. Processes that it left running do not count.
    pub(crate) fn exit_status(&mut self) -> Option<ExitStatus> {
        self.leader.inner_mut().try_wait().ok().flatten()
    }

    /// Kills the command and every process that it has started, and waits for them. A second call does nothing.
    pub(crate) fn kill(&mut self) {
        if self.was_killed {
            return;
        }
        self.was_killed = true;
        // These calls fail only for processes that are gone already.
        let _ = self.leader.start_kill();
        if self.exit_status().is_none() {
            // The command may have left its group, so it is also killed directly.
            let _ = self.leader.inner_mut().start_kill();
        }
        let _ = self.leader.wait();
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.kill();
    }
}
