//! The coach and the built-in players, asked about observations.

use blackjack::cards::{DealNumber, Dice};
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;

use crate::arrays::{Matrix, answer_each};
use crate::episode::Effort;
use crate::game::{Game, game_over};
use crate::rules::Rules;

/// The value of an illegal action, so that it never has the highest.
pub const ILLEGAL: f64 = f64::NEG_INFINITY;

/// The value of each action, and whether the analysis is exact.
#[pyfunction]
pub fn analyze(py: Python<'_>, game: &Game) -> PyResult<(Vec<f64>, bool)> {
    if game.episode.is_over() {
        return Err(game_over());
    }
    let mut values = vec![ILLEGAL; game.rules.layout().actions];
    let is_exact = py.detach(|| game.episode.rate(Effort::Thorough, &mut values));
    Ok((values, is_exact))
}

#[pyfunction]
pub fn quick_values<'py>(rules: &Rules, observations: PyReadonlyArray2<'py, f32>) -> PyResult<Matrix<'py, f64>> {
    answer_each(&observations, rules.layout(), (rules.layout().actions, ILLEGAL), |observation, values| {
        if let Some(episode) = rules.decode(observation, DealNumber::default())? {
            episode.rate(Effort::Quick, values);
        }
        Ok(())
    })
}

/// A built-in player's action for each observation; 0 where the game is over.
#[pyfunction]
pub fn choose<'py>(
    rules: &Rules,
    observations: PyReadonlyArray2<'py, f32>,
    player: &str,
    seed: u64,
) -> PyResult<Matrix<'py, i64>> {
    let (player, mut dice) = (rules.player(player)?, Dice::from_seed(seed));
    answer_each(&observations, rules.layout(), (1, 0), |observation, action| {
        if let Some(episode) = rules.decode(observation, DealNumber::default())? {
            action[0] = episode.consult(player, &mut dice).map_or(0, i64::from);
        }
        Ok(())
    })
}
