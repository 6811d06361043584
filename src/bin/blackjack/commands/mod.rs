//! What each command does.

pub mod analyze;
mod backlog;
pub mod check;
pub mod history;
pub mod play;
pub mod practice;
pub mod review;
pub mod score;
pub mod simulate;
pub mod transfer;

use std::io::{self, Write};

use anyhow::{Result, anyhow};
use blackjack::history::Error;

use crate::text::json_in_ascii;

/// Prints `value` as one line of JSON, at once.
fn print_json(value: &impl serde::Serialize) -> Result<()> {
    Ok(writeln!(io::stdout(), "{}", json_in_ascii(serde_json::to_string(value)?))?)
}

/// Adds the command that gets a person further.
fn advise(error: Error) -> anyhow::Error {
    match error {
        Error::NoSuchGame(_) => anyhow!("{error}; `blackjack history` lists them"),
        Error::Over(key) => anyhow!("{error}; see it with `blackjack review {key}`"),
        other => other.into(),
    }
}
