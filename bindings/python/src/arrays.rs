//! NumPy arrays with a row for each game.

use numpy::ndarray::Array2;
use numpy::{Element, IntoPyArray, PyArray2, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::episode::Episode;
use crate::layout::Layout;
use crate::{interrupt, value_error};

pub type Matrix<'py, T> = Bound<'py, PyArray2<T>>;

pub fn matrix<T: Element>(py: Python<'_>, entries: Vec<T>, width: usize) -> PyResult<Matrix<'_, T>> {
    Ok(Array2::from_shape_vec((entries.len() / width, width), entries).map_err(value_error)?.into_pyarray(py))
}

/// The observations and action masks of several games.
pub struct Observed {
    layout: &'static Layout,
    observations: Vec<f32>,
    masks: Vec<bool>,
}

impl Observed {
    pub fn blank(layout: &'static Layout, games: usize) -> Self {
        Self { layout, observations: vec![0.0; games * layout.width], masks: vec![false; games * layout.actions] }
    }

    #[inline]
    pub fn fill(&mut self, row: usize, episode: &dyn Episode) {
        let Layout { width, actions, .. } = *self.layout;
        episode.observe(&mut self.observations[row * width..][..width], &mut self.masks[row * actions..][..actions]);
    }

    pub fn into_arrays(self, py: Python<'_>) -> PyResult<(Matrix<'_, f32>, Matrix<'_, bool>)> {
        Ok((matrix(py, self.observations, self.layout.width)?, matrix(py, self.masks, self.layout.actions)?))
    }
}

/// Makes a row of `answer_width` entries for each observation. Each starts as `blank`, and `answer` fills it in.
pub fn answer_each<'py, T: Element + Copy>(
    observations: &PyReadonlyArray2<'py, f32>,
    layout: &Layout,
    (answer_width, blank): (usize, T),
    mut answer: impl FnMut(&[f32], &mut [T]) -> PyResult<()> + Send,
) -> PyResult<Matrix<'py, T>> {
    let (py, rows) = (observations.py(), observations.shape()[0]);
    if observations.shape()[1] != layout.width || !observations.is_c_contiguous() {
        return Err(value_error(format!("observations must be contiguous rows of {} numbers", layout.width)));
    }
    // A copy, because another thread could write to the array while this one is detached.
    let mut given = room_for(observations.len())?;
    given.extend_from_slice(observations.as_slice()?);
    let mut answers = room_for(rows * answer_width)?;
    let mut remaining = given.chunks_exact(layout.width).enumerate();
    interrupt::repeat(py, || {
        let Some((row, observation)) = remaining.next() else { return Ok(false) };
        answers.resize((row + 1) * answer_width, blank);
        answer(observation, &mut answers[row * answer_width..]).map_err(|error| in_row(&error, row, rows))?;
        Ok(true)
    })?;
    matrix(py, answers, answer_width)
}

fn room_for<T>(len: usize) -> PyResult<Vec<T>> {
    let mut room = Vec::new();
    room.try_reserve_exact(len).map_err(|_| PyMemoryError::new_err("there is no room for so many observations"))?;
    Ok(room)
}

fn in_row(error: &PyErr, row: usize, rows: usize) -> PyErr {
    let cause = Python::attach(|py| error.value(py).to_string());
    value_error(if rows == 1 { cause } else { format!("observation {row}: {cause}") })
}
