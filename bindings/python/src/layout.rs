//! The shape of a game's observations and actions.

use std::ops::{Range, RangeInclusive};

use pyo3::PyResult;

use crate::arguments::value_error;
use crate::episode::ActionNumber;

/// A named range of indices in an observation. Every entry there is a whole number.
pub struct ObservationField {
    pub name: &'static str,
    pub start: usize,
    /// The index just after the field's last entry.
    pub end: usize,
    /// The lowest and the highest number that an entry may hold.
    pub bounds: RangeInclusive<i32>,
}

impl ObservationField {
    /// Defines a field of `len` entries at the start of an observation.
    pub const fn first(name: &'static str, len: usize, bounds: RangeInclusive<i32>) -> Self {
        Self { name, start: 0, end: len, bounds }
    }

    /// Defines a field of `len` entries that starts where this one ends.
    pub const fn next(&self, name: &'static str, len: usize, bounds: RangeInclusive<i32>) -> Self {
        Self { name, start: self.end, end: self.end + len, bounds }
    }

    /// The indices of the field's entries in an observation.
    pub const fn range(&self) -> Range<usize> {
        self.start..self.end
    }
}

/// The fields of one game's observations, and the size of its action space.
pub struct ObservationLayout {
    pub fields: &'static [ObservationField],
    /// The length of an observation.
    pub width: usize,
    pub action_count: usize,
}

impl ObservationLayout {
    /// An observation of zeros and a mask that is all false, for a game to write to.
    pub fn zeroed_observation_and_mask(&self) -> (Vec<f32>, Vec<bool>) {
        (vec![0.0; self.width], vec![false; self.action_count])
    }

    /// Converts a Python integer to an action, or raises `ValueError` if it is outside the action space. The action
    /// may still be illegal in a given position.
    pub fn checked_action(&self, number: i128) -> PyResult<ActionNumber> {
        match ActionNumber::try_from(number) {
            Ok(action) if usize::from(action) < self.action_count => Ok(action),
            _ => Err(value_error(format!("{number} is not an action: use 0 to {}", self.action_count - 1))),
        }
    }

    /// Raises `ValueError` unless the observation has the right length, and every entry is a whole number within the
    /// bounds of its field.
    pub fn check_bounds(&self, observation: &[f32]) -> PyResult<()> {
        if observation.len() != self.width {
            let message = format!("an observation of this game has {} numbers, not {}", self.width, observation.len());
            return Err(value_error(message));
        }
        for field in self.fields {
            let ObservationField { name, bounds, .. } = field;
            for &number in &observation[field.range()] {
                if number.fract() != 0.0 || !bounds.contains(&(number as i32)) {
                    let low = bounds.start();
                    let high = bounds.end();
                    return Err(value_error(format!(
                        "`{name}` holds whole numbers from {low} to {high}, not {number}"
                    )));
                }
            }
        }
        Ok(())
    }

    /// Raises a `ValueError` that names the first field in which two observations differ. `rebuilt` is computed from
    /// the cards in `given`, so a difference means that `given` contradicts itself.
    pub fn check_consistent(&self, given: &[f32], rebuilt: &[f32]) -> PyResult<()> {
        match self.fields.iter().find(|field| given[field.range()] != rebuilt[field.range()]) {
            Some(field) => Err(value_error(format!("`{}` does not agree with the other fields", field.name))),
            None => Ok(()),
        }
    }
}
