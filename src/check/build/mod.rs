//! Finding the program in a submission, and building it.

mod java;
mod java_errors;
mod python;
mod tools;
mod versions;

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

pub(super) use self::java::class_names;
pub use self::tools::Toolbox;
pub(super) use self::tools::{Jdk, Tool};
use super::program::{CommandLine, ProgramState, Startup, Workplace, run_to_end};
use super::report::{CheckReport, RuleFault, UnreadReason};
use super::submission::copy::PrivateCopy;
use super::submission::{has_extension, is_hidden, name_of};
use super::text::first_lines;
use crate::wording::GameName;

/// How long a compiler may take.
const BUILD_TIMEOUT: Duration = Duration::from_secs(60);
/// How many of a submission's main programs are tried, until one plays the game.
const MAX_STARTUPS: usize = 5;

/// The languages that are built without a command from the user.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Language {
    Java,
    Python,
}

impl Language {
    /// The language of the source in `copy`, if it has any.
    pub(super) fn of(copy: &PrivateCopy) -> Option<Self> {
        [Self::Java, Self::Python].into_iter().find(|language| !language.sources(copy).is_empty())
    }

    /// The paths of the source files in `copy`, without those that a tool keeps in a hidden folder.
    pub(super) fn sources(self, copy: &PrivateCopy) -> Vec<&Path> {
        let extension = if self == Self::Java { "java" } else { "py" };
        let is_source = |file: &&Path| has_extension(file, &[extension]) && !is_hidden(file);
        copy.files.iter().map(PathBuf::as_path).filter(is_source).collect()
    }
}

/// Why there is no program to play.
pub(super) enum BuildError {
    /// The submission is at fault.
    Faults(Vec<RuleFault>),
    /// The checker or the marker's computer is at fault.
    Limit(UnreadReason),
}

impl BuildError {
    pub(super) fn into_report(self, game: GameName) -> CheckReport {
        match self {
            Self::Faults(faults) => CheckReport::not_built(game, faults),
            Self::Limit(reason) => CheckReport::not_run(game, reason),
        }
    }
}

/// Builds one submission.
pub(super) struct Builder<'a> {
    pub(super) game: GameName,
    pub(super) copy: &'a PrivateCopy,
    pub(super) place: Workplace<'a>,
    pub(super) stop: &'a AtomicBool,
}

impl Builder<'_> {
    /// The folder for the compiled Java classes, beside the copy. Stale classes in the copy are never used.
    pub(super) fn class_folder(&self) -> PathBuf {
        self.copy.home.path().join("classes")
    }

    /// Builds the submission with `tool`. Returns the ways of starting it, the likeliest first. What is left out
    /// is said in `notes`.
    pub(super) fn build(&self, tool: Tool<'_>, notes: &mut Vec<String>) -> Result<Vec<Startup>, BuildError> {
        let built = match tool {
            Tool::Java(jdk) => java::build(self, jdk, notes),
            Tool::Python(python) => python::build(self, python, notes),
        };
        match built {
            Err(BuildError::Faults(_)) if self.copy.may_lack_source => {
                let message = "The program does not compile, but a part of it could not be copied.";
                Err(BuildError::Limit(UnreadReason::new(
                    message,
                    self.copy.notes.clone(),
                    "Look at what was handed in.",
                )))
            }
            built => built,
        }
    }

    /// Runs a compiler, or another tool of the language. Returns whether it succeeded, and what it printed.
    pub(super) fn run_tool(&self, line: CommandLine) -> Result<(bool, String), BuildError> {
        let reply = run_to_end(&line, self.place, BUILD_TIMEOUT, self.stop);
        match reply.state {
            ProgramState::Exited(exit) => Ok((exit.is_success, reply.text)),
            _ => Err(tool_failure(&reply.text)),
        }
    }
}

/// The error for a compiler that failed for no fault in the source, after printing this `output`.
pub(super) fn tool_failure(output: &str) -> BuildError {
    let advice = "Run the check again. If this stays, build the program yourself, and check it with --exec.";
    let reason = UnreadReason::new("The compiler did not finish its work.", first_lines(output), advice);
    BuildError::Limit(UnreadReason { is_temporary: true, ..reason })
}

/// Whether `file` is in a folder of tests.
fn is_in_test_folder(file: &Path) -> bool {
    file.ancestors().skip(1).any(|folder| ["test", "tests"].contains(&name_of(folder).to_lowercase().as_str()))
}

/// Where a main program with this `name` comes in the order of trying. The usual names come first.
fn rank_as_main(name: &str) -> usize {
    let name = name.to_lowercase();
    let usual_words = ["runner", "main", "game", "play", "blackjack", "solitaire"];
    let rank = usual_words.iter().position(|word| name.contains(word)).unwrap_or(usual_words.len());
    if name.contains("test") { usual_words.len() + 1 } else { rank }
}
