//! Afterstates: the board after a move, before the next card is turned up.

use numpy::PyReadonlyArray2;
use pyo3::prelude::*;

use super::action_for_spot;
use super::observation::{LAYOUT, SolitaireObservation, read_position};
use crate::arrays::{Matrix, compute_for_each_observation};
use crate::episode::IDLE_ACTION;

/// Each action's part of a result row holds an observation and then a reward.
const NUMBERS_PER_ACTION: usize = LAYOUT.width + 1;

/// Looks one move ahead in solitaire. The result has a row for each observation. For each action in turn, the row holds
/// the observation after that action, before the next card is turned up, and then the reward. An illegal action has
/// zeros.
#[pyfunction]
pub fn afterstates<'py>(observations: PyReadonlyArray2<'py, f32>) -> PyResult<Matrix<'py, f32>> {
    let result_width = LAYOUT.action_count * NUMBERS_PER_ACTION;
    compute_for_each_observation(&observations, &LAYOUT, result_width, 0.0, write_afterstates)
}

/// Checks one observation, and writes the afterstate and the reward of each legal action to its part of `result_row`.
fn write_afterstates(observation: &[f32], result_row: &mut [f32]) -> PyResult<()> {
    LAYOUT.check_bounds(observation)?;
    let Some(position) = read_position(observation)? else {
        // The one action that the mask allows in a finished game changes nothing.
        result_row[usize::from(IDLE_ACTION) * NUMBERS_PER_ACTION..][..LAYOUT.width].copy_from_slice(observation);
        return Ok(());
    };
    let before = SolitaireObservation::new(position.board(), Some(position.card()));
    let mut rebuilt = [0.0; LAYOUT.width];
    before.write(&mut rebuilt);
    LAYOUT.check_consistent(observation, &rebuilt)?;

    for spot in position.moves() {
        let Ok(board_after) = position.after(spot) else { continue };
        let mut after = before;
        after.place_card(spot);
        let result = &mut result_row[usize::from(action_for_spot(spot)) * NUMBERS_PER_ACTION..];
        after.write(result);
        result[LAYOUT.width] = after.points_of_full_lines(&board_after, spot).into();
    }
    Ok(())
}
