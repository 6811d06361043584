//! Reading users' JSON, with errors that name the place.

use std::fmt::Display;

use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::quote::{escape, quote};

/// Serde's messages repeat the value at fault, however long it is.
const LONGEST_MESSAGE: usize = 240;

/// What is wrong with some JSON, in printable ASCII.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    pub(crate) fn too_long(text: &str) -> Self {
        Self(format!("{} is far too long", quote(text)))
    }
}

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

/// Serde's message, short and safe to show.
pub(crate) fn brief(error: &impl Display) -> String {
    escape(&error.to_string().chars().take(LONGEST_MESSAGE).collect::<String>())
}
