//! A program under check: something that prints, and waits for lines.

mod activity;
#[cfg_attr(unix, path = "channel_unix.rs")]
#[cfg_attr(not(unix), path = "channel_other.rs")]
mod channel;
mod process;
mod strays;

use std::io;

pub(super) use self::process::Shell;
pub use self::strays::Strays;

/// The most that a program may print in one game.
pub(super) const MAX_OUTPUT_MIB: usize = 8;

/// Says whether a reply has what was expected of it. That is the sign of a question where there is no better.
pub(super) type IsWhole<'a> = &'a dyn Fn(&str) -> bool;

pub(super) trait Launcher {
    fn start(&mut self) -> io::Result<Box<dyn Program + '_>>;
}

/// Dropping it ends the program.
pub(super) trait Program {
    /// Waits until the program wants an answer, or is past giving one to.
    fn listen(&mut self, is_whole: IsWhole<'_>) -> Reply;
    fn say(&mut self, line: &str);
}

/// What a program printed since its last answer, on standard output and standard error, and what it did then.
pub(super) struct Reply {
    pub(super) text: String,
    pub(super) state: State,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum State {
    Waiting,
    Exited(Exit),
    Hung,
    Flooded,
    /// The user has stopped the check.
    Stopped,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Exit {
    /// In words.
    pub(super) status: String,
    pub(super) is_clean: bool,
    /// Whether the shell could not run the command.
    pub(super) was_refused: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Connection {
    /// They make a program leave out its pauses and drawings.
    Pipes,
    Terminal,
}
