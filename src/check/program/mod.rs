//! Running the program that is being checked: reading what it prints, and typing answers when it waits for them.

mod activity;
#[cfg_attr(unix, path = "channel_unix.rs")]
#[cfg_attr(not(unix), path = "channel_other.rs")]
mod channel;
mod command;
pub(super) mod game_host;
mod process;
#[cfg(target_os = "linux")]
mod procfs;
mod prompt;

use std::io;
use std::time::{Duration, SystemTime};

pub(super) use self::command::{CommandLine, JAVA_SANDBOX_OPTIONS, JAVA_TEXT_OPTIONS, Workplace};
pub(super) use self::process::{ProcessLauncher, run_to_end};

/// The most that a program may print in one game.
pub(super) const MAX_OUTPUT_MIB: usize = 8;

/// A function that says whether a program's output so far contains all that the checker expects, such as the next card.
/// This helps to tell a program that is waiting for an answer from one that has only paused.
pub(super) type IsComplete<'a> = &'a dyn Fn(&str) -> bool;

/// The commands that start one program.
pub(super) struct Startup {
    /// This starts it for one game.
    pub(super) line: CommandLine,
    /// This starts a game host for it, if it can have one.
    pub(super) host: Option<CommandLine>,
}

impl Startup {
    pub(super) const fn of(line: CommandLine) -> Self {
        Self { line, host: None }
    }
}

/// A way to start the program that is being checked, once for each game. Tests use it to supply mock programs.
pub(super) trait Launcher {
    /// Starts a new run of the program.
    fn start(&mut self) -> io::Result<Box<dyn Program + '_>>;

    /// Waits until a program that seeds its shuffle with the time in seconds would get another seed.
    fn wait_for_next_second(&mut self) {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        std::thread::sleep(Duration::from_secs(1) - Duration::from_nanos(now.subsec_nanos().into()));
    }
}

/// One run of the program that is being checked. Dropping this ends the run.
pub(super) trait Program {
    /// Collects the program's output until the program waits for an answer, exits, or has to be given up on.
    fn read_reply(&mut self, is_complete: IsComplete<'_>) -> ProgramReply;

    /// Types `line` and a newline into the program's input.
    fn send_line(&mut self, line: &str);
}

/// What a program printed after the last answer that it was given, and what it did next.
pub(super) struct ProgramReply {
    /// The program's standard output and standard error together, without colours or other escape sequences.
    pub(super) text: String,
    pub(super) state: ProgramState,
}

/// The state that a program was in when the checker stopped collecting its output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum ProgramState {
    /// The program is waiting for an answer.
    Waiting,
    Exited(ProgramExit),
    /// The program had this much time, and neither asked a question nor exited.
    TimedOut(Duration),
    /// The program is still working, but the computer is so busy that it has hardly had a processor.
    Starved,
    /// The program has printed nothing until the timeout, and the system does not tell whether it waits for an answer.
    Silent,
    /// The program has printed more than [`MAX_OUTPUT_MIB`] in this game.
    TooMuchOutput,
    /// The program has used more than this, which is a limit of its sandbox.
    OverLimit(String),
    /// The user has stopped the check.
    Stopped,
}

/// How a program exited.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct ProgramExit {
    /// The exit status in words, such as `exit status 3` or `command not found`.
    pub(super) status: String,
    /// Whether the exit status was 0.
    pub(super) is_success: bool,
    /// Whether the shell could not start the command at all.
    pub(super) could_not_start: bool,
}

/// What a program's input and output are connected to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ConnectionKind {
    /// Plain pipes. A program that notices them may leave out its pauses and drawings.
    Pipes,
    /// A pseudo-terminal is for programs that work only at a terminal. It is available only on Unix.
    Terminal,
    /// Pipes to a game host, which says when the program waits or ends, and then starts it again.
    GameHost,
}

/// The channel of the other systems needs nothing of theirs, so it is tested on Unix too.
#[cfg(all(test, unix))]
#[path = "channel_other.rs"]
mod channel_other;
