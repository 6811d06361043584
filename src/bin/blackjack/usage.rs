//! Parsers and errors for the flags that clap cannot handle alone.

use std::ffi::OsStr;
use std::marker::PhantomData;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValue, TypedValueParser};
use clap::error::ErrorKind;

use blackjack::cards::{Card, parse_cards};
use blackjack::table::Bot;

const MAX_TIMEOUT_SECONDS: f64 = 86_400.0;

/// Makes the error for a wrong command line. Such an error ends the program with status 2.
pub fn bad_usage(message: impl std::fmt::Display) -> clap::Error {
    clap::Error::raw(ErrorKind::ValueValidation, message)
}

/// Parses the list of cards that was given to `flag`. A flag that was left out has no cards.
///
/// Clap is not asked to do this, because its error message would repeat the whole list.
pub fn parse_cards_flag(flag: &str, text: Option<&str>) -> Result<Vec<Card>, clap::Error> {
    parse_cards(text.unwrap_or_default()).map_err(|error| bad_usage(format!("{flag}: {error}")))
}

/// Parses a time such as `2.5` or `10s`. The time must be more than zero and at most one day.
pub fn parse_seconds(text: &str) -> Result<Duration> {
    let number: f64 =
        text.strip_suffix('s').unwrap_or(text).parse().context("the time must be a number of seconds, such as 2.5")?;
    ensure!(
        number > 0.0 && number <= MAX_TIMEOUT_SECONDS,
        "the time must be more than 0 and at most {MAX_TIMEOUT_SECONDS} seconds"
    );
    Ok(Duration::from_secs_f64(number))
}

/// A parser for a flag that suggests some names in the help and in shell completions.
///
/// Clap's own lists accept only the listed names. This parser accepts any text that `T::from_str` accepts.
#[derive(Clone)]
pub struct SuggestingParser<T> {
    names: Vec<&'static str>,
    value_type: PhantomData<T>,
}

/// Makes a flag's parser that suggests `names`, but accepts any text that parses as a `T`.
pub fn parser_suggesting<T>(names: impl Iterator<Item = &'static str>) -> SuggestingParser<T> {
    SuggestingParser { names: names.collect(), value_type: PhantomData }
}

/// Makes the parser for `--bots`, which suggests the name of every bot.
pub fn bot_parser() -> SuggestingParser<Bot> {
    parser_suggesting(Bot::ALL.iter().map(|bot| bot.name()))
}

impl<T> TypedValueParser for SuggestingParser<T>
where
    T: FromStr<Err: std::error::Error + Send + Sync + 'static> + Clone + Send + Sync + 'static,
{
    type Value = T;

    /// Parses a flag's value with `T::from_str`. Clap can use any such function as a parser.
    fn parse_ref(&self, command: &clap::Command, arg: Option<&clap::Arg>, value: &OsStr) -> Result<T, clap::Error> {
        T::from_str.parse_ref(command, arg, value)
    }

    /// The names that clap shows in the help and in shell completions.
    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.names.iter().copied().map(PossibleValue::new)))
    }
}
