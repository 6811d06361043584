//! Checking other people's programs for the two games against the rules. `docs/check.md` is its manual.
//!
//! Where there is a sign that a program was misread, a fault that depends on the cards becomes [`Verdict::Unread`].

mod dialogue;
mod ledger;
mod program;
mod report;
mod solitaire;
mod table;
mod text;

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

pub use regex_lite::Regex;

pub use self::program::Strays;
use self::program::{Connection, Launcher, Shell};
pub use self::report::{Checked, Fault, Report, Rule, Unread, Verdict};
use crate::table::Bot;
use crate::wording::GameName;

/// A count is a fault only if a right program would show it less often than this.
const BY_CHANCE: f64 = 1e-6;

const WHOLE_GAME_ADVICE: &str =
    "Save a game that is played to its end, or let the checker play the program, with --exec.";

/// What to check, and what is odd about the program.
#[derive(Clone, Debug)]
pub struct Options {
    pub game: GameName,
    /// `None` leaves it to the checker.
    pub games: Option<usize>,
    /// How long the program may take to ask its next question.
    pub timeout: Duration,
    /// After this long, no more games or rounds are begun.
    pub budget: Duration,
    /// For the questions that come before a game.
    pub first_answers: Vec<String>,
    /// Its first group, or else all of it, is the card to play.
    pub card_pattern: Option<Regex>,
    /// The same for the final score.
    pub score_pattern: Option<Regex>,
    /// What to type in place of 17 to 20.
    pub discard_word: Option<String>,
    /// The bots' strategy, where the program does not ask for it or a transcript does not show it.
    pub bots: Option<Bot>,
}

/// Plays a shell `command`, started in `folder` once for each game, until it is judged or `stop` is set.
pub fn command(command: &str, folder: &Path, options: &Options, stop: &AtomicBool) -> Report {
    if !folder.is_dir() {
        return Report::unread("This is not a folder.".into(), "Give --each the folder of each program.");
    }
    let is_stopped = || stop.load(Ordering::Relaxed);
    if is_stopped() {
        return Report::unread("The check was stopped before this program.".into(), "Run it again.");
    }
    let over = |connection| play(&mut Shell::new(command, folder, connection, options.timeout, stop), options);
    let over_pipes = over(Connection::Pipes);
    // Some programs need a terminal, and those in C hold their output back without one.
    let may_need_one = over_pipes.games == 0 && over_pipes.faults.iter().all(|fault| fault.rule == Rule::Crash);
    if !cfg!(unix) || !may_need_one || is_stopped() {
        return over_pipes;
    }
    let at_a_terminal = over(Connection::Terminal);
    let said_nothing = over_pipes.unread.as_ref().is_some_and(|unread| unread.text.is_empty());
    let got_further =
        at_a_terminal.games > 0 || (at_a_terminal.verdict() == Verdict::Fail && over_pipes.faults.is_empty());
    if got_further || said_nothing { at_a_terminal } else { over_pipes }
}

fn play(launcher: &mut dyn Launcher, options: &Options) -> Report {
    match options.game {
        GameName::Solitaire => solitaire::play(launcher, options),
        GameName::Table => table::play(launcher, options),
    }
}

/// Judges what a program printed in one or more games, with or without what was typed.
pub fn transcript(printed: &str, options: &Options) -> Report {
    let text = text::plain(printed.as_bytes());
    match options.game {
        GameName::Solitaire => solitaire::judge_transcript(&text, options),
        GameName::Table => table::judge_transcript(&text, options),
    }
}

#[cfg(test)]
mod tests;
