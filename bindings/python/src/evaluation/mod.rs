//! Measuring a Python policy.
//!
//! The policy plays first, on the caller's thread and many games at a time, while the coach marks each move. The
//! arena then repeats those moves beside the built-in players, so the report is the one that `simulate` would give.

mod marking;
mod replay;
mod report;

use pyo3::prelude::*;

use self::marking::{Marking, Marks};
pub use self::replay::Contest;
use self::report::Figures;
use crate::episode::Effort;
use crate::{interrupt, value_error};

/// `policy` takes observations and masks of up to `games_at_once` games, and returns a list of actions.
#[pyfunction]
pub fn evaluate(
    contest: &Contest,
    policy: &Bound<'_, PyAny>,
    games_at_once: usize,
    thorough: bool,
) -> PyResult<(Figures, Marks)> {
    let mut marking = Marking::new(contest.rules, if thorough { Effort::Thorough } else { Effort::Quick });
    let deals: Vec<_> = contest.deals().collect();
    deals.chunks(games_at_once.max(1)).try_for_each(|deals| marking.play(policy, deals))?;
    let (moves, marks) = marking.finish();

    let report = interrupt::stoppable(policy.py(), |stop| contest.run(moves, stop))?.map_err(value_error)?;
    Ok((Figures::of(&report), marks))
}
