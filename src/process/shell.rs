//! Running a command line in the system's shell, and telling when the shell could not start it.

use std::path::Path;
use std::process::{Command, ExitStatus};

// The exit codes by which a shell says that it could not start a command.
const NOT_EXECUTABLE: i32 = 126;
const NOT_FOUND: i32 = 127;
/// The `cmd` shell exits with this code for a missing command, but so do many programs that fail.
const WINDOWS_FAILURE: i32 = 1;
/// Windows has a placeholder program called `python3`, which exits with this code.
const WINDOWS_PLACEHOLDER: i32 = 9009;

/// Builds a command that runs `command_line` in `sh`.
#[cfg(unix)]
pub(crate) fn command(command_line: &str) -> Command {
    let mut command = Command::new("/bin/sh");
    command.args(["-c", command_line]);
    command
}

/// Builds a command that runs `command_line` in `cmd`.
#[cfg(windows)]
pub(crate) fn command(command_line: &str) -> Command {
    use std::os::windows::process::CommandExt;
    let mut command = Command::new("cmd");
    // `/D` skips the user's AutoRun commands, which could print.
    command.raw_arg(format!("/D /S /C \"{command_line}\""));
    command
}

/// Why the shell could not start `command_line` in `folder`, judging by the shell's exit `status`. Returns `None` if
/// the command seems to have started.
pub(crate) fn start_error(status: ExitStatus, command_line: &str, folder: &Path) -> Option<&'static str> {
    match status.code()? {
        NOT_EXECUTABLE => Some("not executable"),
        NOT_FOUND => Some("command not found"),
        WINDOWS_FAILURE if cfg!(windows) && is_unknown_to_windows(command_line, folder) => Some("command not found"),
        WINDOWS_PLACEHOLDER => Some("command not found; on Windows, Python is usually `py`"),
        _ => None,
    }
}

/// Whether the first word of `command_line` is a plain name that is neither built into `cmd` nor a program that
/// Windows can find from `folder`.
fn is_unknown_to_windows(command_line: &str, folder: &Path) -> bool {
    const BUILT_IN_COMMANDS: [&str; 12] =
        ["call", "cd", "chdir", "copy", "echo", "exit", "for", "if", "pushd", "set", "start", "type"];
    const WHERE_FOUND_NOTHING: i32 = 1;

    let name = command_line.split_whitespace().next().unwrap_or_default().to_ascii_lowercase();
    let is_plain_name = name.chars().all(|letter| letter.is_alphanumeric() || "-_.".contains(letter));
    if !is_plain_name || BUILT_IN_COMMANDS.contains(&name.as_str()) {
        return false;
    }
    let search = Command::new("where").args(["/Q", &name]).current_dir(folder).output();
    search.is_ok_and(|output| output.status.code() == Some(WHERE_FOUND_NOTHING))
}
