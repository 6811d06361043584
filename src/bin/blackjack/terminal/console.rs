//! Asking questions and showing answers.

use std::collections::VecDeque;
use std::fmt::Display;
use std::io::{self, IsTerminal, StdoutLock, Write};
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use anyhow::{Result, bail};
use blackjack::text::quote;

use super::editor::Editor;
use super::look::{BAD, COLUMNS, Look, PLAIN, STRONG};
use crate::input::{LineTooLong, Lines};
use blackjack::wording::capitalized;

const PROMPT: &str = "> ";

/// What a player did about a question.
pub enum Reply<T> {
    Answer(T),
    Hint,
    Quit,
}

#[derive(Debug, thiserror::Error)]
#[error("the input ended before the game did")]
pub struct InputEnded;

pub struct Console {
    pub look: Look,
    out: AutoStream<StdoutLock<'static>>,
    lines: Lines,
    /// It takes the place of `lines` for a person at a terminal that can move its cursor.
    editor: Option<Editor>,
    /// Words typed ahead on the last line.
    words: VecDeque<String>,
    /// Whether a person is at both ends.
    live: bool,
}

impl Console {
    pub fn new() -> Self {
        let (look, live) = (Look::detect(), io::stdin().is_terminal() && io::stdout().is_terminal());
        Self {
            look,
            // `Look` decides what is sent; this only makes Windows consoles understand it.
            out: AutoStream::new(io::stdout().lock(), ColorChoice::AlwaysAnsi),
            lines: Lines::default(),
            editor: (live && look.drawn).then(Editor::new).flatten(),
            words: VecDeque::new(),
            live,
        }
    }

    pub fn is_live(&self) -> bool {
        self.live
    }

    pub fn is_on_screen(&self) -> bool {
        self.out.is_terminal()
    }

    pub fn say(&mut self, line: impl Display) -> io::Result<()> {
        let text = self.look.legible(line.to_string().trim_end());
        match self.look.narrow {
            Some(width) => writeln!(self.out, "{}", textwrap::fill(&text, width - 1)),
            None => writeln!(self.out, "{text}"),
        }
    }

    pub fn say_all(&mut self, lines: impl IntoIterator<Item = impl Display>) -> io::Result<()> {
        lines.into_iter().try_for_each(|line| self.say(line))
    }

    /// Says running text, wrapped at a terminal and on one line in a pipe.
    pub fn explain(&mut self, style: anstyle::Style, text: &str) -> io::Result<()> {
        let look = self.look;
        let width = if look.drawn { look.narrow.unwrap_or(COLUMNS) - 1 } else { usize::MAX };
        let indent = &text[..text.len() - text.trim_start_matches(' ').len()];
        self.say_all(
            textwrap::wrap(text, textwrap::Options::new(width).subsequent_indent(indent))
                .iter()
                .map(|line| look.paint(style, line)),
        )
    }

    pub fn explain_all(&mut self, lines: Vec<String>) -> io::Result<()> {
        lines.iter().try_for_each(|line| self.explain(PLAIN, line))
    }

    /// Starts a fresh screen, or in plain output a fresh paragraph.
    pub fn clear(&mut self) -> io::Result<()> {
        // The window may have been resized.
        self.look = Look::detect();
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
                    _ if is_quit(&word) => return Ok(Reply::Quit),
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
            self.correct(mistake)?;
        }
    }

    /// Says what was wrong with an answer.
    pub fn correct(&mut self, mistake: impl Display) -> io::Result<()> {
        self.say(self.look.paint(BAD, format!("{}.", capitalized(mistake))))
    }

    /// Takes the words that a person typed after their last. A script's words are all answers, and are left.
    pub fn rest_of_typed_line(&mut self) -> Vec<String> {
        if self.live { self.words.drain(..).collect() } else { Vec::new() }
    }

    /// Lets a person read the screen before `next` replaces it. Returns false if they quit instead.
    pub fn wait(&mut self, next: &str) -> Result<bool> {
        if !self.live {
            return Ok(true);
        }
        self.words.clear();
        self.say(self.look.paint(STRONG, format!("Press Enter for {next}, or type quit.")))?;
        Ok(self.read_line()?.is_some_and(|line| !line.is_ok_and(|line| is_quit(line.trim()))))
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
            match self.read_line()? {
                Some(Ok(line)) => self.words.extend(line.split_whitespace().map(str::to_owned)),
                Some(Err(too_long)) => return Ok(Err(too_long.into())),
                None => bail!(InputEnded),
            }
        }
    }

    fn read_line(&mut self) -> io::Result<Option<Result<String, LineTooLong>>> {
        if let Some(editor) = &mut self.editor {
            self.out.flush()?;
            return editor.read(PROMPT);
        }
        if self.live {
            write!(self.out, "{PROMPT}")?;
            self.out.flush()?;
        }
        let line = self.lines.read()?;
        if self.live && line.is_none() {
            self.say("")?;
        }
        Ok(line)
    }
}

fn is_quit(word: &str) -> bool {
    ["quit", "q", "exit"].iter().any(|quit| word.eq_ignore_ascii_case(quit))
}

pub fn yes_or_no(word: &str) -> Result<bool> {
    match word.to_ascii_lowercase().as_str() {
        "yes" | "y" => Ok(true),
        "no" | "n" => Ok(false),
        _ => bail!("{} is not an answer: use yes (y) or no (n)", quote(word)),
    }
}
