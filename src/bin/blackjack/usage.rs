//! Mistakes in flags that clap cannot find by itself.

use blackjack::cards::{Card, parse_cards};
use clap::error::ErrorKind;

/// An error that ends the program with status 2.
pub fn bad_usage(message: impl std::fmt::Display) -> clap::Error {
    clap::Error::raw(ErrorKind::ValueValidation, message)
}

/// Reads a flag's cards, if it was given. Clap's own error would repeat the whole list.
pub fn cards_of(flag: &str, text: Option<&str>) -> Result<Vec<Card>, clap::Error> {
    parse_cards(text.unwrap_or_default()).map_err(|error| bad_usage(format!("{flag}: {error}")))
}
