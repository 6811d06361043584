//! What each command does.

pub mod analyze;
mod backlog;
pub mod check;
pub mod delete;
pub mod export;
pub mod history;
pub mod import;
pub mod learn;
pub mod play;
pub mod practice;
pub mod review;
mod run_reviewer;
pub mod score;
pub mod simulate;

use std::io::{self, Write};

use anyhow::{Result, anyhow};

use blackjack::history::{Error, GameStore};

use crate::terminal::Console;

use blackjack::text::output::escape_non_ascii_in_json;

/// Prints `value` on standard output as one line of JSON, in ASCII. The line is sent at once.
fn print_json(value: &impl serde::Serialize) -> Result<()> {
    let line = escape_non_ascii_in_json(serde_json::to_string(value)?);
    Ok(writeln!(io::stdout(), "{line}")?)
}

/// Adds a command that the user can try next to the message of `error`, if a command would help.
fn with_suggestion(error: Error) -> anyhow::Error {
    match error {
        Error::NoSuchGame(_) => anyhow!("{error}. To list your games, run `blackjack history`"),
        Error::Over(key) => anyhow!("{error}. To review it, run `blackjack review {key}`"),
        Error::Damaged(id, _) => anyhow!("{error}. To delete this game, run `blackjack delete {id}`"),
        other => other.into(),
    }
}

/// If the saved games have just been repaired, lets a person read the warning before the screen is cleared.
fn pause_after_repair(console: &mut Console, store: &mut GameStore) -> Result<()> {
    if store.take_repair().is_some() {
        console.ask_to_continue("the game")?;
    }
    Ok(())
}
