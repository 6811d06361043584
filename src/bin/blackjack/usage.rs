//! Reading flags, where clap needs help.

use std::ffi::OsStr;
use std::marker::PhantomData;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use blackjack::cards::{Card, parse_cards};
use blackjack::table::Bot;
use clap::builder::{PossibleValue, TypedValueParser};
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

/// A flag whose help and completions offer some names. Unlike clap's own lists, it takes whatever a `T` can be read from.
#[derive(Clone)]
pub struct Offering<T>(Vec<&'static str>, PhantomData<T>);

pub fn offering<T>(names: impl Iterator<Item = &'static str>) -> Offering<T> {
    Offering(names.collect(), PhantomData)
}

pub fn bot_names() -> Offering<Bot> {
    offering(Bot::ALL.iter().map(|bot| bot.name()))
}

impl<T> TypedValueParser for Offering<T>
where
    T: FromStr<Err: std::error::Error + Send + Sync + 'static> + Clone + Send + Sync + 'static,
{
    type Value = T;

    fn parse_ref(&self, command: &clap::Command, arg: Option<&clap::Arg>, value: &OsStr) -> Result<T, clap::Error> {
        T::from_str.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().copied().map(PossibleValue::new)))
    }
}
