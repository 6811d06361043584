//! Reading users' JSON, with errors that name the place.

use std::fmt::Display;

use serde::de::{self, Deserialize, DeserializeOwned, Deserializer};
use serde_json::value::RawValue;
use serde_json::{Number, Value};

use super::escape;

/// Serde's messages repeat the value at fault, however long it is.
const LONGEST_MESSAGE: usize = 240;

/// What is wrong with some JSON, in printable ASCII.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

pub fn parse(text: &str) -> Result<Value, Error> {
    let mut value = serde_json::from_str(text).map_err(|error| Error(format!("not valid JSON: {error}")))?;
    make_numbers_whole(&mut value);
    Ok(value)
}

/// Numeric libraries write 40 as `40.0`. The parser's limit on nesting bounds the recursion.
fn make_numbers_whole(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(make_numbers_whole),
        Value::Object(fields) => fields.values_mut().for_each(make_numbers_whole),
        Value::Number(number) if number.is_f64() => {
            if let Some(whole) = number.as_f64().filter(|float| float.fract() == 0.0 && float.abs() < 2f64.powi(53)) {
                *number = (whole as i64).into();
            }
        }
        _ => {}
    }
}

/// Reads `value` as a `T`. An error starts with the field at fault, as in `players[1].bet`.
pub fn read<T: DeserializeOwned>(value: Value) -> Result<T, Error> {
    serde_path_to_error::deserialize(value).map_err(|error| Error(brief(&error)))
}

/// Reads part of a file as a `T`. An error starts with the field at fault, as in `cards[1]`.
pub(crate) fn read_raw<'a, T: Deserialize<'a>>(text: &'a RawValue) -> Result<T, Error> {
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(text.get())).map_err(|error| {
        // Serde counts lines and columns from the start of the part, so they would mislead the reader.
        let place = format!(" at line {} column {}", error.inner().line(), error.inner().column());
        Error(brief(&error.to_string().trim_end_matches(&place)))
    })
}

/// For serde's `deserialize_with`: reads a whole number that may be written as `40` or as `40.0`.
pub(crate) fn whole_number<'de, D: Deserializer<'de>, T: DeserializeOwned>(deserializer: D) -> Result<T, D::Error> {
    let mut value = Option::<Number>::deserialize(deserializer)?.map_or(Value::Null, Value::Number);
    make_numbers_whole(&mut value);
    T::deserialize(value).map_err(de::Error::custom)
}

/// Serde's message, short and safe to show.
pub(crate) fn brief(error: &impl Display) -> String {
    escape(&error.to_string().chars().take(LONGEST_MESSAGE).collect::<String>())
}
