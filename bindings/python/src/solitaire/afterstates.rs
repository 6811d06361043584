//! The board after each move, before the next card is turned up.

use numpy::PyReadonlyArray2;
use pyo3::prelude::*;

use super::action_of;
use super::observation::{self, LAYOUT, Observation};
use crate::arrays::{Matrix, answer_each};

/// For each observation and each action: the observation that follows, then the reward. All is 0 for an illegal action.
#[pyfunction]
pub fn afterstates<'py>(observations: PyReadonlyArray2<'py, f32>) -> PyResult<Matrix<'py, f32>> {
    const PER_ACTION: usize = LAYOUT.width + 1;
    answer_each(&observations, &LAYOUT, (LAYOUT.actions * PER_ACTION, 0.0), |numbers, answer| {
        LAYOUT.check_bounds(numbers)?;
        let Some(position) = observation::position(numbers)? else { return Ok(()) };
        let before = Observation::of(position.board(), Some(position.card()));
        let mut rebuilt = [0.0; LAYOUT.width];
        before.write(&mut rebuilt);
        LAYOUT.check_same(numbers, &rebuilt)?;

        for (spot, board) in position.moves().filter_map(|spot| Some((spot, position.after(spot).ok()?))) {
            let (mut after, entries) = (before, &mut answer[usize::from(action_of(spot)) * PER_ACTION..]);
            entries[LAYOUT.width] = after.place(&board, spot).into();
            after.write(entries);
        }
        Ok(())
    })
}
