//! Reading a line from a person, with arrow keys and a history of their answers.

use std::io;

use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};

use crate::host::interrupt;
use crate::input::{LineTooLong, within_limit};

pub struct Editor(DefaultEditor);

impl Editor {
    /// `None` if the terminal does not allow one.
    pub fn new() -> Option<Self> {
        let config = Config::builder().auto_add_history(true).bracketed_paste(false).build();
        DefaultEditor::with_config(config).ok().map(Self)
    }

    /// The next line, or `None` at the end of input.
    pub fn read(&mut self, prompt: &str) -> io::Result<Option<Result<String, LineTooLong>>> {
        loop {
            return match self.0.readline(prompt) {
                Ok(line) => Ok(Some(within_limit(line))),
                Err(ReadlineError::Eof) => Ok(None),
                Err(ReadlineError::Interrupted) => Err(interrupt::pass_on()),
                // A key of another encoding is no reason to end a game.
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => continue,
                Err(ReadlineError::Io(error)) => Err(error),
                Err(other) => Err(io::Error::other(other)),
            };
        }
    }
}
