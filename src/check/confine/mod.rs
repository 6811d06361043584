//! Confining a submission: it can write only in its own copy, reads none of the marker's files, and has no network.
//!
//! A confined command is started through our own program, as `blackjack confine ... -- COMMAND`. That process restricts
//! itself, and then becomes the command.

mod limits;
mod readable;
#[cfg_attr(target_os = "linux", path = "system_linux.rs")]
#[cfg_attr(target_os = "macos", path = "system_macos.rs")]
#[cfg_attr(not(any(target_os = "linux", target_os = "macos")), path = "system_other.rs")]
mod system;

use std::cell::OnceCell;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

pub(super) use self::readable::installation_of;

/// The name of the hidden command of our program that calls [`become_confined`].
pub const CONFINE_COMMAND: &str = "confine";

/// The variables of the marker's environment that a confined program gets. The others may hold secrets.
const PASSED_VARIABLES: [&str; 9] = [
    "PATH",
    "JAVA_HOME",
    "CLASSPATH",
    "PYTHONPATH",
    "VIRTUAL_ENV",
    "CONDA_PREFIX",
    "PYENV_VERSION",
    "NODE_PATH",
    "LD_LIBRARY_PATH",
];

/// Compilers that make a program by changing a file's mode.
const NATIVE_COMPILERS: [&str; 9] = ["cc", "c++", "gcc", "g++", "clang", "clang++", "make", "rustc", "go"];

/// What a confined process may do. These are the arguments of the hidden command.
#[derive(clap::Args)]
pub struct Rights {
    /// Whether it may give a file the mode 700, which Linux cannot limit to one folder.
    #[arg(long)]
    makes_programs: bool,
    writable: PathBuf,
    readable: Vec<PathBuf>,
}

/// Restricts this process, and replaces it by `command`. It returns only if that fails.
pub fn become_confined(rights: &Rights, command: &[OsString]) -> io::Error {
    let Some((program, arguments)) = command.split_first() else { return io::ErrorKind::InvalidInput.into() };
    match limits::set_for_this_process() {
        Ok(()) => system::execute(rights, program, arguments),
        Err(error) => error,
    }
}

/// What is the same for all the confined programs of one run.
pub struct Confiner {
    own_program: PathBuf,
    /// What the marker lets every program read.
    allowed: Vec<PathBuf>,
    /// What no program may read, even if it lies inside something readable.
    hidden: Vec<PathBuf>,
}

impl Confiner {
    /// Makes sure, by trying it, that this system can confine a program. The error says why it cannot.
    pub fn new(allowed: &[PathBuf], hidden: &[PathBuf]) -> io::Result<Self> {
        system::check_support()?;
        let resolve = |paths: &[PathBuf]| paths.iter().filter_map(|path| fs::canonicalize(path).ok()).collect();
        let confiner = Self { own_program: env::current_exe()?, allowed: resolve(allowed), hidden: resolve(hidden) };

        let outside = tempfile::tempdir()?;
        let inside = outside.path().join("inside");
        fs::create_dir(&inside)?;
        fs::write(outside.path().join("secret"), "secret\n")?;
        let mut trial = confiner.sandbox(&inside, Vec::new()).command("/bin/sh".into());
        let script = "echo own > own && ! (read -r line < ../secret) && ! (echo other > ../other)";
        let output = trial.args(["-c", script]).current_dir(&inside).output()?;
        if output.status.success() {
            return Ok(confiner);
        }
        let error = String::from_utf8_lossy(&output.stderr);
        Err(io::Error::other(format!("a test of the sandbox failed ({})", error.trim().trim_start_matches("error: "))))
    }

    pub(super) fn allowed(&self) -> &[PathBuf] {
        &self.allowed
    }

    /// A sandbox whose programs can write in the folder `writable`, and can read the system's files and their `tools`.
    /// The folders beside `writable` belong to other submissions.
    pub(super) fn sandbox(&self, writable: &Path, tools: Vec<PathBuf>) -> Sandbox {
        let writable = fs::canonicalize(writable).unwrap_or(writable.into());
        let hidden: Vec<_> = self.hidden.iter().map(PathBuf::as_path).chain(writable.parent()).collect();
        let wanted = [readable::system_paths(), tools, self.allowed.clone()].concat();
        let readable = wanted.iter().flat_map(|path| readable::without_hidden(path, &hidden)).collect();
        let rights = Rights { makes_programs: false, writable, readable };
        Sandbox { own_program: self.own_program.clone(), rights, exceeded_limit: OnceCell::new() }
    }

    /// A sandbox in which the marker's shell `command` has what it needs.
    pub(super) fn sandbox_for_command(&self, writable: &Path, command: &str) -> Sandbox {
        let mut sandbox = self.sandbox(writable, readable::needed_by_command(command));
        sandbox.rights.makes_programs =
            command.split([' ', ';', '&', '/']).any(|word| NATIVE_COMPILERS.contains(&word));
        sandbox
    }
}

/// The confinement of one submission.
pub(super) struct Sandbox {
    own_program: PathBuf,
    rights: Rights,
    exceeded_limit: OnceCell<String>,
}

impl Sandbox {
    /// A command that runs `program` in the sandbox. The program's arguments can be added to it.
    pub(super) fn command(&self, program: OsString) -> Command {
        let mut command = Command::new(&self.own_program);
        let Rights { makes_programs, writable, readable } = &self.rights;
        command.arg(CONFINE_COMMAND).args(makes_programs.then_some("--makes-programs"));
        command.arg(writable).args(readable).arg("--").arg(program);
        command.env_clear().envs(PASSED_VARIABLES.iter().filter_map(|name| Some((name, env::var_os(name)?))));
        command.env("HOME", writable).env("TMPDIR", writable);
        command
    }

    /// Looks whether the processes of the group `group_id`, or the submission's files, are over a limit.
    pub(super) fn watch(&self, group_id: u32) {
        if let Some(limit) = limits::find_exceeded(group_id, &self.rights.writable) {
            self.exceeded_limit.get_or_init(|| limit);
        }
    }

    /// The limit that the submission has gone over, in words that follow `more than`. It then gets no more runs.
    pub(super) fn exceeded_limit(&self) -> Option<&str> {
        self.exceeded_limit.get().map(String::as_str)
    }
}
