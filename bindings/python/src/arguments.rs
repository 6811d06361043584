//! Checking the numbers that Python passes in. They arrive as `i128`, so that one out of range gets a clear message.

use std::fmt::Display;

use blackjack::cards::DealNumber;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// A Python `ValueError` with this message.
pub fn value_error(message: impl Display) -> PyErr {
    PyValueError::new_err(message.to_string())
}

/// Converts a Python integer to a deal number, or raises `ValueError` if no deal has that number.
pub fn checked_deal_number(number: i128) -> PyResult<DealNumber> {
    number.to_string().parse().map_err(value_error)
}

/// Returns `count` if it is from 1 to `max`. Otherwise raises a `ValueError` that names `what` is being counted.
pub fn checked_count(what: &str, count: i128, max: usize) -> PyResult<usize> {
    match usize::try_from(count) {
        Ok(count) if (1..=max).contains(&count) => Ok(count),
        _ => Err(value_error(format!("the number of {what} must be from 1 to {max}, not {count}"))),
    }
}

/// Raises `ValueError` unless there are as many actions as games.
pub fn check_one_action_per_game(action_count: usize, game_count: usize) -> PyResult<()> {
    if action_count != game_count {
        return Err(value_error(format!("expected {game_count} actions, not {action_count}")));
    }
    Ok(())
}
