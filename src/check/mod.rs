//! Checking other people's programs for the two games against the rules. `docs/check.md` is the manual.
//!
//! What a program printed is read first, without the right answer, and is judged afterwards. A rule passes only when
//! every case that it needs has been seen.

mod build;
mod chance;
mod checker;
mod class;
pub mod confine;
mod dialogue;
mod program;
pub mod report;
mod saved_reports;
mod solitaire;
mod source_rules;
mod start_error;
mod stopping;
mod submission;
mod table;
mod tally;
mod text;

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

pub use regex_lite::Regex;

pub use self::build::Toolbox;
pub use self::checker::Checker;
pub use self::class::Class;
use self::program::{CommandLine, ConnectionKind, Launcher, ProcessLauncher, Startup, Workplace};
use self::report::{CheckReport, Rule};
pub use self::saved_reports::SavedReports;
pub use self::source_rules::Starter;
pub use self::submission::{Student, Submission};
use crate::table::Bot;
use crate::wording::GameName;

/// The advice for a transcript that stops in the middle of a game.
const WHOLE_GAME_ADVICE: &str =
    "Save a game that is played to its end, or let the checker play the program, with --exec.";

const LOOKS_LIKE_THE_TABLE: &str = "This looks like the other game: use `blackjack check table`.";
const LOOKS_LIKE_SOLITAIRE: &str = "This looks like the other game: use `blackjack check solitaire`.";

/// The settings of a check: the game, the limits, and hints for reading an unusual program.
#[derive(Clone, Debug)]
pub struct CheckOptions {
    pub game: GameName,
    /// How many games to play. With `None` the checker plays on while that helps.
    pub games: Option<usize>,
    /// How long the program may take to ask its next question.
    pub timeout: Duration,
    /// After this long with one program, the checker begins no more games or rounds.
    pub budget: Duration,
    /// The answers to the questions that the program asks before each game.
    pub first_answers: Vec<String>,
    /// A pattern whose first group, or else whose whole match, is the card to play.
    pub card_pattern: Option<Regex>,
    /// A pattern whose first group, or else whose whole match, is the final score.
    pub score_pattern: Option<Regex>,
    /// What to type for a discard, in place of 17 to 20.
    pub discard_word: Option<String>,
    /// The bots' strategy, where the program does not ask for it or a transcript does not show it.
    pub bots: Option<Bot>,
}

/// Checks the user's own program, which the shell `command` starts in the current folder. It is neither copied nor
/// confined. Setting `stop` ends the check early.
pub fn check_command(command: &str, options: &CheckOptions, stop: &AtomicBool) -> CheckReport {
    let place = Workplace { folder: Path::new("."), sandbox: None };
    check_startup(&Startup::of(CommandLine::Shell(command.into())), place, options, stop)
}

/// Checks the program that `startup` starts. If the quickest connection gets nowhere, the others are tried.
fn check_startup(startup: &Startup, place: Workplace<'_>, options: &CheckOptions, stop: &AtomicBool) -> CheckReport {
    let check_through = |line, connection| {
        check_program(&mut ProcessLauncher::new(line, place, connection, options.timeout, stop), options)
    };
    let is_final = |report: &CheckReport| {
        report.has_begun_a_game()
            || report.faults.iter().any(|fault| fault.rule == Rule::Timeout)
            || stop.load(Ordering::Relaxed)
    };
    if let Some(report) =
        startup.host.as_ref().map(|host| check_through(host, ConnectionKind::GameHost)).filter(is_final)
    {
        return report;
    }
    let pipe_report = check_through(&startup.line, ConnectionKind::Pipes);
    if !cfg!(unix) || is_final(&pipe_report) {
        return pipe_report;
    }
    // Some programs need a terminal, and programs in C hold their output back without one.
    let terminal_report = check_through(&startup.line, ConnectionKind::Terminal);
    let printed_nothing = pipe_report.unread.as_ref().is_some_and(|unread| unread.text.is_empty());
    let got_further = terminal_report.games > 0 || (terminal_report.has_evidence() && !pipe_report.has_evidence());
    if got_further || printed_nothing { terminal_report } else { pipe_report }
}

/// Plays games of `options.game` with the program that `launcher` starts, and reports on them.
fn check_program(launcher: &mut dyn Launcher, options: &CheckOptions) -> CheckReport {
    match options.game {
        GameName::Solitaire => solitaire::check_program(launcher, options),
        GameName::Table => table::check_program(launcher, options),
    }
}

/// Checks what a program printed earlier in one or more games. The text may include what was typed, or leave it out.
pub fn check_transcript(printed: &str, options: &CheckOptions) -> CheckReport {
    let text = text::plain_text(printed.as_bytes());
    match options.game {
        GameName::Solitaire => solitaire::check_transcript(&text, options),
        GameName::Table => table::check_transcript(&text, options),
    }
}

#[cfg(test)]
mod tests;
