//! Asking questions and showing answers.

use std::collections::VecDeque;
use std::fmt::Display;
use std::io::{self, IsTerminal, StdoutLock, Write};
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use anyhow::{Result, bail};
use blackjack::quote;

use super::look::{BAD, Look, PLAIN, STRONG};
use crate::input::Lines;
use blackjack::play::wording::capitalized;

/// The width that running text is wrapped to.
const COLUMNS: usize = 79;

/// What a player did about a question.
pub enum Reply<T> {
    Answer(T),
    Hint,
    Quit,
}

pub struct Console {
    pub look: Look,
    out: AutoStream<StdoutLock<'static>>,
    lines: Lines,
    /// Words typed ahead on the last line.
    words: VecDeque<String>,
    /// Whether a person is at both ends.
    live: bool,
}

impl Console {
    pub fn new() -> Self {
        Self {
            look: Look::detect(),
            // `Look` decides what is sent; this only makes Windows consoles understand it.
            out: AutoStream::new(io::stdout().lock(), ColorChoice::AlwaysAnsi),
            lines: Lines::default(),
            words: VecDeque::new(),
            live: io::stdin().is_terminal() && io::stdout().is_terminal(),
        }
    }

    pub fn is_live(&self) -> bool {
        self.live
    }

    pub fn is_on_screen(&self) -> bool {
        self.out.is_terminal()
    }

    pub fn say(&mut self, line: impl Display) -> io::Result<()> {
        writeln!(self.out, "{}", line.to_string().trim_end())
    }

    pub fn say_all(&mut self, lines: impl IntoIterator<Item = impl Display>) -> io::Result<()> {
        lines.into_iter().try_for_each(|line| self.say(line))
    }

    /// Says running text, wrapped at a terminal and on one line in a pipe.
    pub fn explain(&mut self, style: anstyle::Style, text: &str) -> io::Result<()> {
        let (look, width) = (self.look, if self.look.drawn { COLUMNS } else { usize::MAX });
        self.say_all(textwrap::wrap(text, width).iter().map(|line| look.paint(style, line)))
    }

    pub fn explain_all(&mut self, lines: Vec<String>) -> io::Result<()> {
        lines.iter().try_for_each(|line| self.explain(PLAIN, line))
    }

    /// Starts a fresh screen, or in plain output a fresh paragraph.
    pub fn clear(&mut self) -> io::Result<()> {
        write!(self.out, "{}", if self.look.drawn { "\x1b[H\x1b[2J" } else { "\n" })
    }

    /// Gives a person time to follow.
    pub fn pause(&mut self, milliseconds: u64) {
        if self.live {
            std::thread::sleep(Duration::from_millis(milliseconds));
        }
    }

    /// Asks until `parse` accepts a word, or the player wants a hint or to quit.
    pub fn ask<T>(&mut self, question: &str, help: &str, parse: impl Fn(&str) -> Result<T>) -> Result<Reply<T>> {
        loop {
            self.say(self.look.paint(STRONG, question))?;
            let mistake = match self.next_word()? {
                Ok(word) => match word.to_ascii_lowercase().as_str() {
                    "hint" => return Ok(Reply::Hint),
                    "quit" | "q" | "exit" => return Ok(Reply::Quit),
                    "help" | "?" => {
                        self.say(help)?;
                        continue;
                    }
                    _ => match parse(&word) {
                        Ok(answer) => return Ok(Reply::Answer(answer)),
                        Err(mistake) => mistake,
                    },
                },
                Err(mistake) => mistake,
            };
            self.say(self.look.paint(BAD, format!("{}.", capitalized(mistake))))?;
        }
    }

    /// Gives a warning and asks whether to go ahead. Anything but yes is no.
    pub fn confirm(&mut self, warning: &str, question: &str) -> Result<bool> {
        self.explain(PLAIN, warning)?;
        let reply = self.ask(&format!("{question} (yes or no)"), "Type yes (y) or no (n).", yes_or_no)?;
        Ok(matches!(reply, Reply::Answer(true)))
    }

    /// The next word, or the player's mistake. The end of input is an error.
    fn next_word(&mut self) -> Result<Result<String>> {
        loop {
            if let Some(word) = self.words.pop_front() {
                return Ok(Ok(word));
            }
            if self.live {
                write!(self.out, "> ")?;
                self.out.flush()?;
            }
            match self.lines.read()? {
                Some(Ok(line)) => self.words.extend(line.split_whitespace().map(str::to_owned)),
                Some(Err(too_long)) => return Ok(Err(too_long.into())),
                None => {
                    if self.live {
                        self.say("")?;
                    }
                    bail!("the input ended before the game did");
                }
            }
        }
    }
}

pub fn yes_or_no(word: &str) -> Result<bool> {
    match word.to_ascii_lowercase().as_str() {
        "yes" | "y" => Ok(true),
        "no" | "n" => Ok(false),
        _ => bail!("{} is not an answer: use yes (y) or no (n)", quote(word)),
    }
}
