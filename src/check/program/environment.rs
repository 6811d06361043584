//! The command that starts a checked program, set up so that the verdict does not depend on the marker's computer.

use std::env;
use std::path::Path;
use std::process::Command;

use crate::process::shell;

/// Java takes its encoding and its language from these options, even on Windows, where it ignores the locale.
const JAVA_OPTIONS: &str =
    "-Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 -Dsun.stdout.encoding=UTF-8 -Duser.language=en -Duser.country=US";
/// The start of the line in which Java says that it has found [`JAVA_OPTIONS`].
const JAVA_OPTIONS_NOTICE: &str = "Picked up JAVA_TOOL_OPTIONS";
/// A locale with UTF-8 that is always installed. The marker's own locale may not be.
const LOCALE: &str = if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" };

/// The shell command that runs `command_line` in `folder`, and asks for plain English UTF-8 text without colours.
pub(super) fn command(command_line: &str, folder: &Path) -> Command {
    let mut command = match entering_network_folder(command_line, &std::path::absolute(folder).unwrap_or_default()) {
        Some(longer_line) if cfg!(windows) => {
            let mut command = shell::command(&longer_line);
            command.current_dir(env::temp_dir());
            command
        }
        _ => {
            let mut command = shell::command(command_line);
            command.current_dir(folder);
            command
        }
    };
    let markers_options = env::var("JAVA_TOOL_OPTIONS").unwrap_or_default();
    command.env("JAVA_TOOL_OPTIONS", format!("{markers_options} {JAVA_OPTIONS}"));
    command.envs([("TERM", "dumb"), ("NO_COLOR", "1"), ("LC_ALL", LOCALE), ("PYTHONIOENCODING", "utf-8")]);
    command.env_remove("LANGUAGE");
    command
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
