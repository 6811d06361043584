//! Prints text and asks questions, for a person at a terminal or for a script at the other end of a pipe.

use std::collections::VecDeque;
use std::fmt::Display;
use std::io::{self, IsTerminal, StdoutLock, Write};
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use anstyle::Style;
use anyhow::{Result, bail};

use blackjack::text::quote;
use blackjack::wording::capitalized;

use super::editor::LineEditor;
use super::look::{BAD, FULL_WIDTH, Look, PLAIN, STRONG};
use crate::input::{LineResult, LineTooLong, StdinLines};

const PROMPT: &str = "> ";
/// The codes that move the cursor to the top left corner and erase the screen.
const CLEAR_SCREEN: &str = "\x1b[H\x1b[2J";

/// What the user typed when asked a question.
pub enum UserReply<T> {
    Answer(T),
    Hint,
    Quit,
}

/// The error for input that ends while a question waits for its answer.
#[derive(Debug, thiserror::Error)]
#[error("the input ended before the game did")]
pub struct InputEnded;

/// Standard input and output, for a dialogue with the user.
pub struct Console {
    pub look: Look,
    out: AutoStream<StdoutLock<'static>>,
    input: StdinLines,
    /// The editor is used instead of `input` when a person types at a terminal that can move its cursor.
    editor: Option<LineEditor>,
    /// The words of the last line of input that have not been used yet. Each answers a later question.
    unread_words: VecDeque<String>,
    /// Whether both standard input and standard output are a terminal.
    interactive: bool,
}

impl Console {
    /// Locks standard output, and finds out whether a person is at a terminal and what that terminal can show.
    pub fn new() -> Self {
        let look = Look::detect();
        let interactive = io::stdin().is_terminal() && io::stdout().is_terminal();
        Self {
            look,
            // `Look` decides which codes are sent. The stream only makes Windows consoles understand them.
            out: AutoStream::new(io::stdout().lock(), ColorChoice::AlwaysAnsi),
            input: StdinLines::default(),
            editor: if interactive && look.can_draw { LineEditor::new() } else { None },
            unread_words: VecDeque::new(),
            interactive,
        }
    }

    /// Whether a person is using the program, which means that both its input and its output are a terminal.
    pub fn is_interactive(&self) -> bool {
        self.interactive
    }

    pub fn output_is_terminal(&self) -> bool {
        self.out.is_terminal()
    }

    /// Prints a line, without spaces at its end. Characters that the output cannot show are escaped. The line is
    /// wrapped only on a narrow terminal.
    pub fn print_line(&mut self, line: impl Display) -> io::Result<()> {
        let text = self.look.escape_unsupported(line.to_string().trim_end());
        match self.look.narrow_width {
            Some(width) => writeln!(self.out, "{}", textwrap::fill(&text, width - 1)),
            None => writeln!(self.out, "{text}"),
        }
    }

    /// Prints each item on a line of its own.
    pub fn print_lines(&mut self, lines: impl IntoIterator<Item = impl Display>) -> io::Result<()> {
        for line in lines {
            self.print_line(line)?;
        }
        Ok(())
    }

    /// Prints a paragraph in `style`. At a terminal it is wrapped, and each line gets the first line's indent. In a
    /// pipe it stays on one line.
    pub fn print_paragraph(&mut self, style: Style, text: &str) -> io::Result<()> {
        let width = if self.look.can_draw { self.look.narrow_width.unwrap_or(FULL_WIDTH) - 1 } else { usize::MAX };
        let indent_width = text.len() - text.trim_start_matches(' ').len();
        let options = textwrap::Options::new(width).subsequent_indent(&text[..indent_width]);
        for line in textwrap::wrap(text, options) {
            self.print_line(self.look.paint(style, line))?;
        }
        Ok(())
    }

    /// Prints each string as a paragraph, which is wrapped at a terminal.
    pub fn print_paragraphs(&mut self, paragraphs: Vec<String>) -> io::Result<()> {
        for paragraph in &paragraphs {
            self.print_paragraph(PLAIN, paragraph)?;
        }
        Ok(())
    }

    /// Clears the screen. Output that has no screen gets an empty line instead.
    pub fn clear_screen(&mut self) -> io::Result<()> {
        // The window may have been resized.
        self.look = Look::detect();
        write!(self.out, "{}", if self.look.can_draw { CLEAR_SCREEN } else { "\n" })
    }

    /// Sleeps for `duration`, so that a person can follow the game. A script is not kept waiting.
    pub fn pause(&self, duration: Duration) {
        if self.interactive {
            std::thread::sleep(duration);
        }
    }

    /// Asks `question` until `parse` accepts a word, or the user types `hint` or `quit`. The word `help` prints the
    /// `help` text, and a word that `parse` refuses prints its error.
    pub fn ask<T>(&mut self, question: &str, help: &str, parse: impl Fn(&str) -> Result<T>) -> Result<UserReply<T>> {
        loop {
            self.print_line(self.look.paint(STRONG, question))?;
            match self.next_word()? {
                Ok(word) if word.eq_ignore_ascii_case("hint") => return Ok(UserReply::Hint),
                Ok(word) if means_quit(&word) => return Ok(UserReply::Quit),
                Ok(word) if word.eq_ignore_ascii_case("help") || word == "?" => self.print_line(help)?,
                Ok(word) => match parse(&word) {
                    Ok(answer) => return Ok(UserReply::Answer(answer)),
                    Err(error) => self.print_input_error(error)?,
                },
                Err(too_long) => self.print_input_error(too_long)?,
            }
        }
    }

    /// Prints what was wrong with the user's answer, as a sentence in red.
    pub fn print_input_error(&mut self, error: impl Display) -> io::Result<()> {
        self.print_line(self.look.paint(BAD, format!("{}.", capitalized(error))))
    }

    /// Removes and returns the unread words of the line that a person typed last. For a script it returns nothing,
    /// because each of a script's words answers a later question.
    pub fn take_rest_of_line(&mut self) -> Vec<String> {
        if self.interactive { self.unread_words.drain(..).collect() } else { Vec::new() }
    }

    /// Asks a person to press Enter before the screen is replaced by what `next` names. A script is not asked.
    ///
    /// Returns whether to go on, which is false if the person quits or the input ends.
    pub fn ask_to_continue(&mut self, next: &str) -> Result<bool> {
        if !self.interactive {
            return Ok(true);
        }
        self.unread_words.clear();
        self.print_line(self.look.paint(STRONG, format!("Press Enter for {next}, or type quit.")))?;
        Ok(match self.read_line()? {
            Some(Ok(line)) => !means_quit(line.trim()),
            Some(Err(_too_long)) => true,
            None => false,
        })
    }

    /// Prints a warning and asks a yes-or-no question. Returns true only for yes, so `hint` and `quit` count as no.
    pub fn confirm(&mut self, warning: &str, question: &str) -> Result<bool> {
        self.print_paragraph(PLAIN, warning)?;
        let reply = self.ask(&format!("{question} (yes or no)"), "Type yes (y) or no (n).", parse_yes_or_no)?;
        Ok(matches!(reply, UserReply::Answer(true)))
    }

    /// The next word of input, which may need more lines to be read. After the inner error, for a line that was too
    /// long, the user can try again. The outer error means that the input has ended or cannot be read.
    fn next_word(&mut self) -> Result<Result<String, LineTooLong>> {
        loop {
            if let Some(word) = self.unread_words.pop_front() {
                // The course's question writes `low risk` and `high risk` with a space, so people type them that way.
                if self.unread_words.front().is_some_and(|next| next.eq_ignore_ascii_case("risk")) {
                    self.unread_words.pop_front();
                    return Ok(Ok(format!("{word}-risk")));
                }
                return Ok(Ok(word));
            }
            match self.read_line()? {
                Some(Ok(line)) => self.unread_words.extend(line.split_whitespace().map(str::to_owned)),
                Some(Err(too_long)) => return Ok(Err(too_long)),
                None => bail!(InputEnded),
            }
        }
    }

    /// Reads a line of input, after showing a prompt if a person is typing. Returns `None` at the end of input.
    fn read_line(&mut self) -> io::Result<Option<LineResult>> {
        if let Some(editor) = &mut self.editor {
            self.out.flush()?;
            return editor.read_line(PROMPT);
        }
        if self.interactive {
            write!(self.out, "{PROMPT}")?;
            self.out.flush()?;
        }
        let line = self.input.read_line()?;
        if self.interactive && line.is_none() {
            // Ctrl-D leaves the cursor on the prompt's line.
            self.print_line("")?;
        }
        Ok(line)
    }
}

/// Whether `word` is `quit`, `q` or `exit`, in upper or lower case.
fn means_quit(word: &str) -> bool {
    ["quit", "q", "exit"].iter().any(|quit| word.eq_ignore_ascii_case(quit))
}

/// Parses `yes` or `y` as true and `no` or `n` as false, in upper or lower case.
pub fn parse_yes_or_no(word: &str) -> Result<bool> {
    match word.to_ascii_lowercase().as_str() {
        "yes" | "y" => Ok(true),
        "no" | "n" => Ok(false),
        _ => bail!("{} is not an answer: use yes (y) or no (n)", quote(word)),
    }
}
