//! Mistakes in flags that clap cannot find by itself.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use blackjack::cards::{Card, parse_cards};
use clap::error::ErrorKind;

const MAX_TIMEOUT_SECONDS: f64 = 86_400.0;

/// An error that ends the program with status 2.
pub fn bad_usage(message: impl std::fmt::Display) -> clap::Error {
    clap::Error::raw(ErrorKind::ValueValidation, message)
}

/// Reads a flag's cards, if it was given. Clap's own error would repeat the whole list.
pub fn cards_of(flag: &str, text: Option<&str>) -> Result<Vec<Card>, clap::Error> {
    parse_cards(text.unwrap_or_default()).map_err(|error| bad_usage(format!("{flag}: {error}")))
}

pub fn seconds(text: &str) -> Result<Duration> {
    let seconds: f64 = text.strip_suffix('s').unwrap_or(text).parse().context("use a number of seconds")?;
    ensure!(
        seconds > 0.0 && seconds <= MAX_TIMEOUT_SECONDS,
        "use more than 0 and at most {MAX_TIMEOUT_SECONDS} seconds"
    );
    Ok(Duration::from_secs_f64(seconds))
}
