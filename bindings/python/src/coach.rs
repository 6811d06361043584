//! Asking the coach and the built-in players about games and observations.

use blackjack::cards::{DealNumber, Dice};
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;

use crate::agent_game::game_over_error;
use crate::arrays::{Matrix, compute_for_each_observation};
use crate::episode::{Accuracy, AnalysisDepth, IDLE_ACTION, ILLEGAL_ACTION_VALUE};
use crate::game::PyGame;
use crate::rules::PyRules;

/// Runs the coach's full analysis. Returns the value of each action, and whether those values are exact.
#[pyfunction]
pub fn analyze(py: Python<'_>, game: &PyGame) -> PyResult<(Vec<f64>, bool)> {
    let episode = game.0.episode();
    if episode.is_over() {
        return Err(game_over_error());
    }
    let mut values = vec![ILLEGAL_ACTION_VALUE; game.0.rules().layout().action_count];
    let accuracy = py.detach(|| episode.write_action_values(AnalysisDepth::Thorough, &mut values));
    Ok((values, accuracy == Accuracy::Exact))
}

/// The coach's quick estimate of each action's value, with a row for each observation. An illegal action has -inf.
#[pyfunction]
pub fn quick_values<'py>(rules: &PyRules, observations: PyReadonlyArray2<'py, f32>) -> PyResult<Matrix<'py, f64>> {
    let layout = rules.layout();
    let write_values = |observation: &[f32], values: &mut [f64]| {
        if let Some(episode) = rules.episode_from_observation(observation, DealNumber::default())? {
            episode.write_action_values(AnalysisDepth::Quick, values);
        } else {
            values[usize::from(IDLE_ACTION)] = rules.value_when_over(observation)?;
        }
        Ok(())
    };
    compute_for_each_observation(&observations, layout, layout.action_count, ILLEGAL_ACTION_VALUE, write_values)
}

/// The action that a built-in player chooses for each observation, as one column. A game that is over gets
/// [`IDLE_ACTION`].
#[pyfunction]
pub fn choose<'py>(
    rules: &PyRules,
    observations: PyReadonlyArray2<'py, f32>,
    player: &str,
    seed: u64,
) -> PyResult<Matrix<'py, i64>> {
    let player = rules.player_name(player)?;
    let mut dice = Dice::from_seed(seed);
    compute_for_each_observation(&observations, rules.layout(), 1, IDLE_ACTION.into(), |observation, result| {
        if let Some(episode) = rules.episode_from_observation(observation, DealNumber::default())?
            && let Some(action) = episode.built_in_player_action(player, &mut dice)
        {
            result[0] = i64::from(action);
        }
        Ok(())
    })
}
