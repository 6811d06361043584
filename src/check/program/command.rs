//! The command that starts a checked program, set up so that the verdict does not depend on the marker's computer.

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use crate::check::confine::Sandbox;
use crate::process::shell;

/// Java takes its encoding and its language from these options, even on Windows, where it ignores the locale.
pub(in crate::check) const JAVA_TEXT_OPTIONS: [&str; 5] = [
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dsun.stdout.encoding=UTF-8",
    "-Duser.language=en",
    "-Duser.country=US",
];
/// These keep Java within a sandbox's limits. It would otherwise take its share of all the memory, and write in `/tmp`.
pub(in crate::check) const JAVA_SANDBOX_OPTIONS: [&str; 4] =
    ["-XX:MaxRAM=2g", "-XX:ActiveProcessorCount=1", "-XX:-UsePerfData", "-Djava.io.tmpdir=."];
/// The variables from which Java takes options. It says so in its first line of output.
const JAVA_OPTION_VARIABLES: [&str; 3] = ["JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"];
const JAVA_OPTIONS_NOTICE: &str = "Picked up JAVA_TOOL_OPTIONS";
/// A locale with UTF-8 that is always installed. The marker's own locale may not be.
const LOCALE: &str = if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" };

/// What to run.
#[derive(Clone)]
pub(in crate::check) enum CommandLine {
    /// The user's `--exec`.
    Shell(String),
    Direct {
        program: OsString,
        arguments: Vec<OsString>,
    },
}

/// Where and how a program is run.
#[derive(Clone, Copy)]
pub(in crate::check) struct Workplace<'a> {
    pub(in crate::check) folder: &'a Path,
    pub(in crate::check) sandbox: Option<&'a Sandbox>,
}

impl Workplace<'_> {
    /// The command that runs `line` here, and asks for plain English UTF-8 text without colours.
    pub(super) fn command(self, line: &CommandLine) -> Command {
        let mut command = match line {
            CommandLine::Shell(line) => self.shell_command(line),
            CommandLine::Direct { program, arguments } => {
                let mut command =
                    self.sandbox.map_or(Command::new(program), |sandbox| sandbox.command(program.clone()));
                command.args(arguments).current_dir(self.folder);
                for name in JAVA_OPTION_VARIABLES {
                    command.env_remove(name);
                }
                command
            }
        };
        command.envs([("TERM", "dumb"), ("NO_COLOR", "1"), ("LC_ALL", LOCALE), ("PYTHONIOENCODING", "utf-8")]);
        command.env_remove("LANGUAGE");
        command
    }

    fn shell_command(self, line: &str) -> Command {
        let on_network = entering_network_folder(line, &std::path::absolute(self.folder).unwrap_or_default());
        let (mut command, folder) = match (self.sandbox, on_network) {
            (Some(sandbox), _) => {
                let mut command = sandbox.command("/bin/sh".into());
                command.args(["-c", line]);
                (command, self.folder.into())
            }
            (None, Some(longer_line)) if cfg!(windows) => (shell::command(&longer_line), env::temp_dir()),
            (None, _) => (shell::command(line), self.folder.into()),
        };
        let other_options = match self.sandbox {
            Some(_) => JAVA_SANDBOX_OPTIONS.join(" "),
            None => env::var("JAVA_TOOL_OPTIONS").unwrap_or_default(),
        };
        command
            .current_dir(folder)
            .env("JAVA_TOOL_OPTIONS", format!("{other_options} {}", JAVA_TEXT_OPTIONS.join(" ")));
        command
    }
}

/// If `folder` is on a Windows network share, returns a command line that first enters it. The `cmd` shell cannot be
/// started in such a folder, but its `pushd` can go there.
fn entering_network_folder(command_line: &str, folder: &Path) -> Option<String> {
    let folder = folder.to_str()?;
    let is_on_share = folder.starts_with(r"\\") && !folder.starts_with(r"\\?\");
    is_on_share.then(|| format!("pushd \"{folder}\" && {command_line}"))
}

/// The program's `text` without the lines that Java prints because of the checker's own options.
pub(super) fn without_java_notice(text: String) -> String {
    if !text.contains(JAVA_OPTIONS_NOTICE) {
        return text;
    }
    text.split_inclusive('\n').filter(|line| !line.starts_with(JAVA_OPTIONS_NOTICE)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_network_folder_is_entered_with_pushd() {
        let line_for = |folder| entering_network_folder("java Main", Path::new(folder));
        assert_eq!(line_for(r"\\school\class\a b").unwrap(), r#"pushd "\\school\class\a b" && java Main"#);
        assert_eq!(line_for(r"C:\class"), None);
        assert_eq!(line_for(r"\\?\C:\class"), None);
    }
}
