//! Running the program without root's rights.

use std::os::unix::fs::chown;
use std::os::unix::process::CommandExt;
use std::process::Command;

use crate::support::{PROGRAM, Run, User, VERSION_1_DATABASE, run_command, words};

/// The ID of the user and of the group called "nobody".
pub const NOBODY: u32 = 65534;

/// A user who must obey file permissions. Root need not, so tests that run as root start the program as "nobody".
pub struct RestrictedUser {
    pub user: User,
    /// A folder with a copy of the program that "nobody" is allowed to run.
    program_folder: tempfile::TempDir,
    /// The user and group to run the program as, if not those of the test.
    run_as: Option<u32>,
}

impl RestrictedUser {
    /// A restricted user who owns a copy of the version 1 database.
    pub fn with_version_1_database() -> Self {
        let user = User::with_database(VERSION_1_DATABASE);
        let program_folder = tempfile::tempdir().unwrap();
        let run_as = if rustix::process::geteuid().is_root() { Some(NOBODY) } else { None };
        // A copy made by this process could still be open in another test's child, and then it could not be run.
        let copied = Command::new("cp").arg(PROGRAM).arg(program_folder.path()).status().unwrap();
        assert!(copied.success());
        for path in [program_folder.path(), user.folder(), &user.database()] {
            chown(path, run_as, run_as).unwrap();
        }
        Self { user, program_folder, run_as }
    }

    /// The command that starts the program with these arguments.
    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(self.program_folder.path().join("blackjack"));
        command.args(words(args)).env("BLACKJACK_DATA_DIR", self.user.folder());
        if let Some(id) = self.run_as {
            command.uid(id).gid(id);
        }
        command
    }

    /// Runs the program to its end, with `input` on its standard input.
    pub fn run(&self, args: &str, input: &str) -> Run {
        run_command(self.command(args), input)
    }
}
