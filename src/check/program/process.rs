//! A real process, and telling when it has asked a question.

use std::collections::HashSet;
use std::io;
use std::path::Path;
use std::process::ExitStatus;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::activity::{self, Activity};
use super::channel::Channel;
use super::{Connection, Exit, IsWhole, Launcher, MAX_OUTPUT_MIB, Program, Reply, State};
use crate::check::text::{last_words, plain};
use crate::process::shell::{self, Group};
use crate::process::stopwatch::Stopwatch;
use crate::text::locale;

/// The least and the most time between looks at a silent program. Output ends the wait at once.
const SOON: Duration = Duration::from_micros(300);
const SELDOM: Duration = Duration::from_millis(20);
/// A reader may be only a go-between, such as Maven, so one that has not printed what was expected is given this long.
const PATIENCE_WITH_A_READER: Duration = Duration::from_secs(2);
/// Where reading cannot be seen, a last line is a question once it has been followed by this much silence.
const SILENCE_AFTER_A_NEW_QUESTION: Duration = Duration::from_millis(750);
/// After that it is known by its words, and this only lets the line be finished.
const SILENCE_AFTER_A_KNOWN_QUESTION: Duration = Duration::from_millis(2);

/// Starts a shell command.
pub(in crate::check) struct Shell<'a> {
    command: &'a str,
    folder: &'a Path,
    connection: Connection,
    timeout: Duration,
    stop: &'a AtomicBool,
    known_questions: HashSet<Vec<String>>,
}

impl<'a> Shell<'a> {
    pub(in crate::check) fn new(
        command: &'a str,
        folder: &'a Path,
        connection: Connection,
        timeout: Duration,
        stop: &'a AtomicBool,
    ) -> Self {
        Self { command, folder, connection, timeout, stop, known_questions: HashSet::new() }
    }

    fn exit_of(&self, status: ExitStatus) -> Exit {
        let refusal = shell::refusal(status, self.command, self.folder);
        let words = refusal.map_or_else(|| status.to_string().replace(':', ""), str::to_owned);
        Exit { status: words, is_clean: status.success(), was_refused: refusal.is_some() }
    }

    /// Whether a program that has printed `text` and then been silent for a time is waiting for an answer.
    fn has_asked(&mut self, activity: Activity, text: &str, is_whole: bool, silence: Duration) -> bool {
        match activity {
            Activity::Busy => false,
            Activity::Reading => is_whole || silence > PATIENCE_WITH_A_READER,
            Activity::Unknown if !is_whole || silence < SILENCE_AFTER_A_KNOWN_QUESTION => false,
            Activity::Unknown if silence < SILENCE_AFTER_A_NEW_QUESTION => {
                self.known_questions.contains(&wording_of_question(text))
            }
            Activity::Unknown => {
                self.known_questions.insert(wording_of_question(text));
                true
            }
        }
    }
}

fn wording_of_question(text: &str) -> Vec<String> {
    let mut words = last_words(text);
    words.retain(|word| word != "a" && word != "an");
    words
}

impl Launcher for Shell<'_> {
    fn start(&mut self) -> io::Result<Box<dyn Program + '_>> {
        let mut command = shell::command(self.command);
        command.current_dir(self.folder).env("TERM", "dumb").env("NO_COLOR", "1");
        if cfg!(unix) && locale::is_utf8() != Some(true) {
            // Java would print every suit symbol as a question mark.
            command.env("LC_ALL", "C.UTF-8");
        }
        let channel = Channel::attach(&mut command, self.connection)?;
        Ok(Box::new(Process { group: Group::spawn(command)?, channel, printed: 0, shell: self }))
    }
}

struct Process<'s, 'a> {
    group: Group,
    channel: Channel,
    /// In bytes, since it started.
    printed: usize,
    shell: &'s mut Shell<'a>,
}

impl Process<'_, '_> {
    /// Adds to `bytes` what comes `within` this time. Returns whether anything did.
    fn read(&mut self, bytes: &mut Vec<u8>, within: Duration) -> bool {
        let count = self.channel.read(bytes, within);
        self.printed += count;
        count > 0
    }

    fn read_reply(&mut self, bytes: &mut Vec<u8>, is_whole: IsWhole<'_>) -> State {
        let (mut waited, mut last_output) = (Stopwatch::start(), Instant::now());
        let mut read_so_far: Option<(String, bool)> = None;
        loop {
            let is_late = waited.elapsed() > self.shell.timeout;
            if self.shell.stop.load(Ordering::Relaxed) {
                return State::Stopped;
            } else if self.printed > MAX_OUTPUT_MIB << 20 {
                return State::Flooded;
            }
            let is_silent = !self.read(bytes, (last_output.elapsed() / 4).clamp(SOON, SELDOM));
            // Look first and read again after, so that all that it printed before it stopped is in hand.
            let seen = is_silent.then(|| (self.group.exit_status(), activity::of(&self.group, &self.channel)));
            let Some((exit, activity)) = seen.filter(|_| !self.read(bytes, Duration::ZERO)) else {
                (last_output, read_so_far) = (Instant::now(), None);
                if is_late {
                    return State::Hung;
                }
                continue;
            };
            if let Some(status) = exit {
                return State::Exited(self.shell.exit_of(status));
            } else if is_late {
                return if activity == Activity::Busy { State::Hung } else { State::Waiting };
            } else if activity != Activity::Busy {
                let (text, is_whole) = read_so_far.get_or_insert_with(|| {
                    let text = plain(bytes);
                    let is_whole = is_whole(&text);
                    (text, is_whole)
                });
                if self.shell.has_asked(activity, text, *is_whole, last_output.elapsed()) {
                    return State::Waiting;
                }
            }
        }
    }
}

impl Program for Process<'_, '_> {
    fn listen(&mut self, is_whole: IsWhole<'_>) -> Reply {
        let mut bytes = Vec::new();
        let state = self.read_reply(&mut bytes, is_whole);
        Reply { text: plain(&bytes), state }
    }

    fn say(&mut self, line: &str) {
        // If the program has gone, listening finds that out.
        let _ = self.channel.write(format!("{line}\n").as_bytes());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(unix)]
    #[test]
    fn a_question_that_comes_in_pieces_is_looked_at_again() {
        let (folder, stop) = (tempfile::tempdir().unwrap(), AtomicBool::new(false));
        let script = "printf Where; (until [ -e seen ]; do sleep 0.05; done; printf '?') & read answer";
        let mut shell = Shell::new(script, folder.path(), Connection::Pipes, Duration::from_secs(20), &stop);
        let last_looked_at = std::cell::RefCell::new(String::new());
        let reply = shell.start().unwrap().listen(&|text| {
            if text == "Where" {
                std::fs::write(folder.path().join("seen"), "").unwrap();
            }
            last_looked_at.replace(text.into());
            text.ends_with('?')
        });
        assert_eq!([reply.text, last_looked_at.into_inner()], ["Where?"; 2]);
    }

    #[test]
    fn a_question_is_known_by_reading_or_else_by_silence_and_then_by_its_words() {
        let stop = AtomicBool::new(false);
        let mut shell = Shell::new("", Path::new(""), Connection::Pipes, Duration::MAX, &stop);
        for (activity, text, is_whole, silence_ms, has_asked) in [
            (Activity::Busy, "Where?", true, 9000, false),
            (Activity::Reading, "Where?", true, 0, true),
            (Activity::Reading, "Loading", false, 1900, false),
            (Activity::Reading, "Loading", false, 2100, true),
            (Activity::Unknown, "Loading", false, 9000, false),
            (Activity::Unknown, "Place a 7H", true, 700, false),
            (Activity::Unknown, "Place a 7H", true, 800, true),
            (Activity::Unknown, "Place an 8H", true, 1, false),
            (Activity::Unknown, "Place an 8H", true, 3, true),
            (Activity::Unknown, "Drew an 8H", true, 3, false),
        ] {
            let silence = Duration::from_millis(silence_ms);
            assert_eq!(
                shell.has_asked(activity, text, is_whole, silence),
                has_asked,
                "{activity:?} {text} {silence:?}"
            );
        }
    }
}
