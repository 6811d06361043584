//! Choosing what a confined program may read: the system's programs and libraries, and the tools that its command needs.

use std::path::{Path, PathBuf};
use std::{env, fs};

use super::PASSED_VARIABLES;

const SYSTEM_PATHS: [&str; 18] = [
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/usr",
    "/nix/store",
    "/snap",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/sys/devices/system/cpu",
    "/etc/ssl/openssl.cnf",
    "/System/Library",
    "/System/Volumes/Preboot/Cryptexes",
    "/Library/Developer",
    "/Library/Frameworks",
    "/Library/Java",
    "/opt/homebrew",
];
/// How the names begin of what is readable in `/etc`. The rest of it may hold secrets.
const SETTINGS: [&str; 11] =
    ["ld.so", "locale", "localtime", "timezone", "passwd", "group", "nsswitch", "java", "python", "perl", "mono"];
/// The parts of an installed tool. Beside them may lie a person's own data, as in `~/.local/share` and `~/.cargo`.
const INSTALLED_PARTS: [&str; 14] = [
    "bin",
    "boot",
    "conf",
    "include",
    "jmods",
    "lib",
    "lib64",
    "libexec",
    "plugins",
    "pyenv.d",
    "pyvenv.cfg",
    "release",
    "version",
    "versions",
];
/// Programs that a script is likely to start, and that are often links into an installation.
const USUAL_PROGRAMS: [&str; 4] = ["java", "python3", "python", "node"];

/// What every program needs.
pub(super) fn system_paths() -> Vec<PathBuf> {
    let is_setting =
        |path: &PathBuf| SETTINGS.iter().any(|name| path.to_string_lossy().starts_with(&format!("/etc/{name}")));
    let settings = entries_of(Path::new("/etc")).filter(is_setting);
    SYSTEM_PATHS.iter().map(PathBuf::from).chain(settings).collect()
}

/// The files of the tool that is installed in the folder `root`, such as a JDK.
pub(in crate::check) fn installation_of(root: &Path) -> Vec<PathBuf> {
    if contains_home(root) { Vec::new() } else { INSTALLED_PARTS.map(|part| root.join(part)).into() }
}

/// What the shell `command` needs: the paths that it names, and the tools that the marker's environment leads to.
pub(super) fn needed_by_command(command: &str) -> Vec<PathBuf> {
    let words: Vec<_> = command.split(|c: char| c.is_whitespace() || "\"':;=&|<>()".contains(c)).collect();
    // A path between quotes may have spaces.
    let quoted = command.split(['"', '\'']).flat_map(|text| text.split(':'));
    let named = words.iter().copied().chain(quoted).map(|text| PathBuf::from(text.trim_end_matches('*')));
    let variables = PASSED_VARIABLES.iter().filter_map(env::var_os);
    let in_variables = variables.flat_map(|value| env::split_paths(&value).collect::<Vec<_>>());
    let mut paths: Vec<_> = named.chain(in_variables).filter(|path| path.is_absolute() && path.exists()).collect();

    let program_folders: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    let programs = words.iter().chain(&USUAL_PROGRAMS).filter(|word| !word.is_empty());
    let found =
        programs.filter_map(|name| program_folders.iter().map(|folder| folder.join(name)).find(|path| path.is_file()));
    for program in found.filter(|program| program.is_absolute()) {
        for place in fs::canonicalize(&program).into_iter().chain([program]) {
            // A program in `ROOT/bin` belongs to an installation, and one of pyenv is in `ROOT/shims`.
            let folder = place.parent().filter(|folder| folder.ends_with("bin") || folder.ends_with("shims"));
            paths.extend(folder.and_then(Path::parent).map(installation_of).unwrap_or_default());
            paths.push(place);
        }
    }
    paths.retain(|path| !contains_home(path));
    paths
}

/// Whether `path` is the marker's home folder, or a folder above it.
fn contains_home(path: &Path) -> bool {
    let home = env::home_dir().and_then(|home| fs::canonicalize(home).ok());
    let path = fs::canonicalize(path).unwrap_or(path.into());
    path.parent().is_none() || home.is_some_and(|home| home.starts_with(path))
}

/// Paths that cover all of `path` except the `hidden` ones. Access can only be given to a whole folder, so a folder
/// with something hidden in it is replaced by its other entries.
pub(super) fn without_hidden(path: &Path, hidden: &[&Path]) -> Vec<PathBuf> {
    let Ok(path) = fs::canonicalize(path) else { return Vec::new() };
    if hidden.iter().any(|hidden| path.starts_with(hidden)) {
        Vec::new()
    } else if hidden.iter().any(|hidden| hidden.starts_with(&path)) {
        entries_of(&path).filter(|entry| !entry.is_symlink()).flat_map(|entry| without_hidden(&entry, hidden)).collect()
    } else {
        vec![path]
    }
}

pub(super) fn entries_of(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}
