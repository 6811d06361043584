//! Checking other people's programs for the two games against the rules. `docs/check.md` is the manual.
//!
//! What a program printed is read first, without the right answer, and is judged afterwards. A rule passes only when
//! every case that it needs has been seen.

mod chance;
mod dialogue;
mod program;
pub mod report;
mod solitaire;
mod start_error;
mod stopping;
mod table;
mod tally;
mod text;

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

pub use regex_lite::Regex;

use self::program::{ConnectionKind, Launcher, ShellLauncher};
use self::report::{CheckReport, Rule, UnreadReason};
use self::tally::Tally;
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

/// Checks the program that the shell `command` starts in `folder`. The command is run once for each game, first through
/// pipes and, if that gets nowhere, at a pseudo-terminal. Setting `stop` ends the check early.
pub fn check_command(command: &str, folder: &Path, options: &CheckOptions, stop: &AtomicBool) -> CheckReport {
    if !folder.is_dir() {
        return unread_report(options, "This is not a folder.", "Give --each the folder of each program.");
    }
    let is_stopped = || stop.load(Ordering::Relaxed);
    if is_stopped() {
        return unread_report(options, "The check was stopped before this program.", "Run it again.");
    }
    let check_through = |connection| {
        check_program(&mut ShellLauncher::new(command, folder, connection, options.timeout, stop), options)
    };

    let pipe_report = check_through(ConnectionKind::Pipes);
    // Some programs need a terminal, and programs in C hold their output back without one.
    let may_need_terminal = pipe_report.games == 0
        && pipe_report.decks.unwrap_or(0) + pipe_report.rounds.unwrap_or(0) == 0
        && pipe_report.faults.iter().all(|fault| fault.rule != Rule::Timeout);
    if !cfg!(unix) || !may_need_terminal || is_stopped() {
        return pipe_report;
    }
    let terminal_report = check_through(ConnectionKind::Terminal);
    let printed_nothing = pipe_report.unread.as_ref().is_some_and(|unread| unread.text.is_empty());
    let got_further = terminal_report.games > 0 || (terminal_report.has_evidence() && !pipe_report.has_evidence());
    if got_further || printed_nothing { terminal_report } else { pipe_report }
}

/// The report on a program that was not run at all.
fn unread_report(options: &CheckOptions, message: &str, advice: &str) -> CheckReport {
    let mut tally = Tally::default();
    tally.mark_unread(UnreadReason::new(message, Vec::new(), advice));
    tally.into_report(options.game, 0)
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
