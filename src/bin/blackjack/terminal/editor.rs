//! Reads lines that a person types at a terminal.

use std::io;

use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};

use crate::host::interrupt;
use crate::input::{LineResult, check_line_length};

/// Lets a person edit a line with the arrow keys, and bring back their earlier answers.
pub struct LineEditor(DefaultEditor);

impl LineEditor {
    /// Sets up line editing. Returns `None` if the terminal does not allow it.
    pub fn new() -> Option<Self> {
        let config = Config::builder().auto_add_history(true).bracketed_paste(false).build();
        DefaultEditor::with_config(config).ok().map(Self)
    }

    /// Shows `prompt` and reads a line. Returns `None` at the end of input. Ctrl-C stops the program as usual.
    pub fn read_line(&mut self, prompt: &str) -> io::Result<Option<LineResult>> {
        loop {
            match self.0.readline(prompt) {
                Ok(line) => return Ok(Some(check_line_length(line))),
                Err(ReadlineError::Eof) => return Ok(None),
                Err(ReadlineError::Interrupted) => return Err(interrupt::raise_ctrl_c()),
                // A key that is not valid UTF-8 is no reason to end a game, so the line is asked for again.
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {}
                Err(ReadlineError::Io(error)) => return Err(error),
                Err(other) => return Err(io::Error::other(other)),
            }
        }
    }
}
