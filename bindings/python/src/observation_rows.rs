//! Collecting the observations of many games for NumPy.

use pyo3::prelude::*;

use crate::agent_game::AgentGame;
use crate::arrays::{Matrix, into_matrix};
use crate::layout::ObservationLayout;

/// The observations and action masks of several games, stored row after row.
pub struct ObservationRows {
    layout: &'static ObservationLayout,
    observations: Vec<f32>,
    masks: Vec<bool>,
}

impl ObservationRows {
    /// Makes a row for each game, with an observation of zeros and a mask that is all false.
    pub fn zeroed(layout: &'static ObservationLayout, game_count: usize) -> Self {
        Self {
            layout,
            observations: vec![0.0; game_count * layout.width],
            masks: vec![false; game_count * layout.action_count],
        }
    }

    /// Writes the observation and the action mask of `game` to a row that is still zeroed.
    #[inline]
    pub fn write_row(&mut self, row: usize, game: &AgentGame) {
        let ObservationLayout { width, action_count, .. } = *self.layout;
        let observation = &mut self.observations[row * width..][..width];
        let mask = &mut self.masks[row * action_count..][..action_count];
        game.observe(observation, mask);
    }

    /// Converts the rows to two NumPy arrays: the observations, then the action masks.
    pub fn into_arrays(self, py: Python<'_>) -> PyResult<(Matrix<'_, f32>, Matrix<'_, bool>)> {
        let observations = into_matrix(py, self.observations, self.layout.width)?;
        let masks = into_matrix(py, self.masks, self.layout.action_count)?;
        Ok((observations, masks))
    }
}
