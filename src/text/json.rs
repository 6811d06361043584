//! Reading users' JSON, with errors that name the field at fault.

use std::fmt::Display;

use jiff::{Timestamp, civil};
use serde::de::{self, Deserialize, DeserializeOwned, Deserializer};
use serde_json::value::RawValue;
use serde_json::{Number, Value};
use toml_datetime::{Datetime, Offset};

use super::escape;

/// How many characters of a serde error are shown. Serde repeats the value at fault, however long that is.
const MAX_MESSAGE_CHARS: usize = 240;

/// Below this limit, 2^53, an `f64` holds every whole number exactly.
const EXACT_INTEGER_LIMIT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

/// What is wrong with some JSON, as a message that is safe to print.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct JsonError(String);

/// Parses JSON text, and turns numbers such as `40.0` into integers.
pub fn parse(text: &str) -> Result<Value, JsonError> {
    let mut value = serde_json::from_str(text).map_err(|error| JsonError(format!("not valid JSON: {error}")))?;
    make_numbers_whole(&mut value);
    Ok(value)
}

/// Replaces each number such as `40.0`, anywhere in `value`, by an integer. Numeric libraries write whole numbers in
/// that way. The parser's limit on nesting bounds the recursion.
fn make_numbers_whole(value: &mut Value) {
    match value {
        Value::Array(items) => {
            for item in items {
                make_numbers_whole(item);
            }
        }
        Value::Object(fields) => {
            for field in fields.values_mut() {
                make_numbers_whole(field);
            }
        }
        Value::Number(number) if number.is_f64() => {
            if let Some(float) = number.as_f64()
                && float.fract() == 0.0
                && float.abs() < EXACT_INTEGER_LIMIT
            {
                *number = (float as i64).into();
            }
        }
        _ => {}
    }
}

/// Reads `value` as a `T`. An error starts with the field at fault, as in `players[1].bet`.
pub fn read<T: DeserializeOwned>(value: Value) -> Result<T, JsonError> {
    serde_path_to_error::deserialize(value).map_err(|error| JsonError(safe_message(&error)))
}

/// Reads a piece of JSON that has not been parsed yet as a `T`. An error starts with the field at fault, as in
/// `cards[1]`.
pub(crate) fn read_raw<'a, T: Deserialize<'a>>(text: &'a RawValue) -> Result<T, JsonError> {
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(text.get())).map_err(|error| {
        // Serde counts lines and columns from the start of the piece, so they would mislead the reader.
        let location = format!(" at line {} column {}", error.inner().line(), error.inner().column());
        JsonError(safe_message(&error.to_string().trim_end_matches(&location)))
    })
}

/// For serde's `deserialize_with`: reads a whole number that may be written as `40` or as `40.0`.
pub(crate) fn whole_number<'de, D: Deserializer<'de>, T: DeserializeOwned>(deserializer: D) -> Result<T, D::Error> {
    let mut value = Option::<Number>::deserialize(deserializer)?.map_or(Value::Null, Value::Number);
    make_numbers_whole(&mut value);
    T::deserialize(value).map_err(de::Error::custom)
}

/// For serde's `deserialize_with`: reads a date and time in the format of RFC 3339, or null.
pub(crate) fn timestamp<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Timestamp>, D::Error> {
    let Some(text) = Option::<String>::deserialize(deserializer)? else { return Ok(None) };
    match parse_timestamp(&text) {
        Some(moment) => Ok(Some(moment)),
        None => Err(de::Error::custom(format!("expected a real time such as 2026-12-25T18:30:00Z, not {text:?}"))),
    }
}

/// TOML's dates follow RFC 3339 too. The parser of `jiff` would add 38 KB to the static site's download.
fn parse_timestamp(text: &str) -> Option<Timestamp> {
    let Datetime { date: Some(date), time: Some(time), offset: Some(offset) } = text.parse().ok()? else { return None };
    let day = civil::Date::new(date.year as i16, date.month as i8, date.day as i8).ok()?;
    let minutes_ahead = match offset {
        Offset::Z => 0,
        Offset::Custom { minutes } => minutes,
    };
    let minutes = i64::from(time.hour) * 60 + i64::from(time.minute) - i64::from(minutes_ahead);
    let seconds = day.duration_since(civil::date(1970, 1, 1)).as_secs() + minutes * 60;
    Timestamp::new(seconds + i64::from(time.second.unwrap_or(0)), time.nanosecond.unwrap_or(0) as i32).ok()
}

/// The message of a serde error, shortened and escaped so that it is safe to print.
pub(crate) fn safe_message(error: &impl Display) -> String {
    escape(&error.to_string().chars().take(MAX_MESSAGE_CHARS).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_as_jiff_reads_them() {
        for text in [
            "2026-12-25T18:30:00Z",
            "2024-02-29 23:59:59.123456789-03:30",
            "1969-12-31t00:00:00.5z",
            "0001-01-01T00:00+14:00",
            "9999-12-31T23:59:59Z",
            "2026-02-30T18:30:00Z",
            "2026-12-25T18:30:00",
            "2026-12-25",
            "",
        ] {
            assert_eq!(parse_timestamp(text), text.parse().ok(), "{text}");
        }
    }
}
