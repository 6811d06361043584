//! `blackjack_coach._engine`: the library's games as numbered actions and arrays of numbers.
//!
//! This module is private to the Python package, whose Python files add the public names, defaults and documentation.
//!
//! An observation drops the suits, but it is enough for the coach. So the coach works on arrays that a learner has stored.

mod agent_game;
mod arguments;
mod arrays;
mod batch;
mod card_pool;
mod coach;
mod episode;
mod evaluation;
mod game;
mod interrupt;
mod layout;
mod observation_rows;
mod rules;
mod solitaire;
mod table;

use pyo3::prelude::*;

#[pymodule]
mod _engine {
    #[pymodule_export]
    use crate::{
        batch::GameBatch,
        coach::{analyze, choose, quick_values},
        evaluation::{Contest, evaluate},
        game::PyGame,
        rules::PyRules,
        solitaire::afterstates::afterstates,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const LAST_DEAL: u64 = blackjack::cards::DealNumber::MAX.get();
}
