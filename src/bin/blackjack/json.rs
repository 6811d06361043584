//! Reading users' JSON, with errors that name the place.

use anyhow::{Result, anyhow};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::text::ascii;

/// Serde's messages repeat the value at fault, however long it is.
const LONGEST_MESSAGE: usize = 240;

pub fn parse(text: &str) -> Result<Value> {
    serde_json::from_str(text).map_err(|error| anyhow!("not valid JSON: {error}"))
}

/// Reads `value` as a `T`. An error starts with the field at fault, as in `players[1].bet`.
pub fn read<T: DeserializeOwned>(value: Value) -> Result<T> {
    serde_path_to_error::deserialize(value).map_err(|error| {
        let message: String = error.to_string().chars().take(LONGEST_MESSAGE).collect();
        anyhow!(ascii(&message))
    })
}
