//! Starting a shell command so that everything it starts can be ended with it.

use std::process::{Child, Command, ExitStatus};

#[cfg(unix)]
pub(crate) fn command(line: &str) -> Command {
    use std::os::unix::process::CommandExt;
    let mut command = Command::new("/bin/sh");
    // A group of its own also keeps the terminal's Ctrl-C from looking like a crash.
    command.args(["-c", line]).process_group(0);
    command
}

#[cfg(unix)]
fn kill_tree(child: &Child) {
    use rustix::process::{Pid, Signal, kill_process_group};
    // This fails only if the whole group is gone already.
    let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
}

#[cfg(windows)]
pub(crate) fn command(line: &str) -> Command {
    use std::os::windows::process::CommandExt;
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    let mut command = Command::new("cmd");
    command.raw_arg(format!("/S /C \"{line}\"")).creation_flags(CREATE_NEW_PROCESS_GROUP);
    command
}

#[cfg(windows)]
fn kill_tree(child: &Child) {
    // This fails only if the process is gone already.
    let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &child.id().to_string()]).output();
}

/// Ends the command and all that it has started, and waits for it.
pub(crate) fn end(child: &mut Child) {
    kill_tree(child);
    // It may have left its group. Both calls fail only if it is gone.
    let _ = child.kill().and_then(|()| child.wait());
}

/// Why the shell could not run its command, if that is what `status` says.
pub(crate) fn refusal(status: ExitStatus) -> Option<&'static str> {
    match status.code()? {
        126 => Some("not executable"),
        127 | 9009 => Some("command not found"),
        _ => None,
    }
}
