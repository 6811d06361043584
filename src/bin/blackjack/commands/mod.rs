//! What each command does.

pub mod analyze;
pub mod past;
pub mod play;
pub mod score;
pub mod simulate;

use std::io::{self, Write};

use anyhow::Result;

/// Prints `value` as one line of JSON, at once.
fn print_json(value: &impl serde::Serialize) -> Result<()> {
    Ok(writeln!(io::stdout(), "{}", serde_json::to_string(value)?)?)
}
