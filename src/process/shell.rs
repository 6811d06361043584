//! Running a shell command so that everything it starts can be ended with it.

use std::io;
use std::path::Path;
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
    // `/D` skips the user's AutoRun commands, which could print.
    command.raw_arg(format!("/D /S /C \"{line}\""));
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

/// Why the shell could not run `line` in `folder`, if that is why it ended with `status`.
pub(crate) fn refusal(status: ExitStatus, line: &str, folder: &Path) -> Option<&'static str> {
    match status.code()? {
        126 => Some("not executable"),
        127 => Some("command not found"),
        1 if cfg!(windows) && is_unknown_to_windows(line, folder) => Some("command not found"),
        // The stand-in that Windows has for `python3` ends so.
        9009 => Some("command not found; on Windows, Python is usually `py`"),
        _ => None,
    }
}

/// `cmd` ends with 1 for a missing command, as it does for many others, so the name has to be looked up.
fn is_unknown_to_windows(line: &str, folder: &Path) -> bool {
    const BUILT_IN: [&str; 12] =
        ["call", "cd", "chdir", "copy", "echo", "exit", "for", "if", "pushd", "set", "start", "type"];
    let name = line.split_whitespace().next().unwrap_or_default().to_ascii_lowercase();
    let is_bare_name = name.chars().all(|letter| letter.is_alphanumeric() || "-_.".contains(letter));
    let look_up = || Command::new("where").args(["/Q", &name]).current_dir(folder).output();
    is_bare_name && !BUILT_IN.contains(&name.as_str()) && look_up().is_ok_and(|found| found.status.code() == Some(1))
}
