//! `blackjack_coach._engine`: the library's games as numbered actions and arrays of numbers.
//!
//! None of this is public. The Python modules beside it give it its names, defaults and documentation.

mod arrays;
mod batch;
mod coach;
mod episode;
mod evaluation;
mod game;
mod interrupt;
mod layout;
mod rules;
mod solitaire;
mod table;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

fn value_error(cause: impl std::fmt::Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

#[pymodule]
mod _engine {
    #[pymodule_export]
    use crate::{
        batch::Batch,
        coach::{analyze, choose, quick_values},
        evaluation::{Contest, evaluate},
        game::Game,
        rules::Rules,
        solitaire::afterstates::afterstates,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const LAST_DEAL: u64 = blackjack::cards::DealNumber::MAX.get();
}
