//! Building NumPy arrays that have a row for each game.

use numpy::ndarray::Array2;
use numpy::{Element, IntoPyArray, PyArray1, PyArray2, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::arguments::value_error;
use crate::interrupt;
use crate::layout::ObservationLayout;

/// A NumPy array with one dimension.
pub type Vector<'py, T> = Bound<'py, PyArray1<T>>;

/// A NumPy array with two dimensions.
pub type Matrix<'py, T> = Bound<'py, PyArray2<T>>;

/// Computes a matrix with one row of results for each row of `observations`. Other Python threads can run meanwhile,
/// and Ctrl-C stops the work.
///
/// Each result row starts as `result_width` copies of `initial_value`. `fill_row` gets an observation and its result
/// row.
pub fn compute_for_each_observation<'py, T: Element + Copy>(
    observations: &PyReadonlyArray2<'py, f32>,
    layout: &ObservationLayout,
    result_width: usize,
    initial_value: T,
    mut fill_row: impl FnMut(&[f32], &mut [T]) -> PyResult<()> + Send,
) -> PyResult<Matrix<'py, T>> {
    let py = observations.py();
    let row_count = observations.shape()[0];
    if observations.shape()[1] != layout.width || !observations.is_c_contiguous() {
        return Err(value_error(format!("observations must be contiguous rows of {} numbers", layout.width)));
    }
    // The input is copied, because another thread could write to the array while the GIL is released.
    let mut input = try_with_capacity(observations.len())?;
    input.extend_from_slice(observations.as_slice()?);

    let mut results = try_with_capacity(row_count * result_width)?;
    interrupt::for_each(py, input.chunks_exact(layout.width).enumerate(), |(row, observation)| {
        results.resize((row + 1) * result_width, initial_value);
        let result_row = &mut results[row * result_width..];
        fill_row(observation, result_row).map_err(|error| error_naming_row(&error, row, row_count))
    })?;
    into_matrix(py, results, result_width)
}

/// Cuts `entries` into rows of `width`, and hands them to NumPy without copying.
pub fn into_matrix<T: Element>(py: Python<'_>, entries: Vec<T>, width: usize) -> PyResult<Matrix<'_, T>> {
    let shape = (entries.len() / width, width);
    Ok(Array2::from_shape_vec(shape, entries).map_err(value_error)?.into_pyarray(py))
}

/// Makes an empty vector with this capacity. Where `Vec::with_capacity` would abort, this raises `MemoryError`.
fn try_with_capacity<T>(capacity: usize) -> PyResult<Vec<T>> {
    let mut vector = Vec::new();
    match vector.try_reserve_exact(capacity) {
        Ok(()) => Ok(vector),
        Err(_) => Err(PyMemoryError::new_err("there is no room for so many observations")),
    }
}

/// A `ValueError` with the message of `error`. If there are several observations, it says which one was wrong.
fn error_naming_row(error: &PyErr, row: usize, row_count: usize) -> PyErr {
    let message = Python::attach(|py| error.value(py).to_string());
    value_error(if row_count == 1 { message } else { format!("observation {row}: {message}") })
}
