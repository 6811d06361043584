//! One game as a Python object, for the single environments and for search.

use blackjack::cards::Dice;
use numpy::IntoPyArray;
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::agent_game::{AgentGame, History, Start, Step, game_over_error};
use crate::arguments::{checked_deal_number, value_error};
use crate::arrays::Vector;
use crate::episode::Picture;
use crate::interrupt::{self, WorkState};
use crate::rules::PyRules;

/// A game of solitaire or at the table. Wherever a method takes a `seed`, that fixes the order of the unseen cards.
#[pyclass(name = "Game", module = "blackjack_coach._engine")]
pub struct PyGame(pub AgentGame);

/// Wraps a game for Python, and makes it record the details that printing the game needs.
impl From<AgentGame> for PyGame {
    fn from(mut game: AgentGame) -> Self {
        game.record_display_details();
        Self(game)
    }
}

#[pymethods]
impl PyGame {
    /// Starts a game on a numbered deal.
    #[new]
    fn new(rules: &PyRules, deal: i128) -> PyResult<Self> {
        Ok(AgentGame::new(*rules, checked_deal_number(deal)?).into())
    }

    /// Makes a game that has reached the position written in `json`.
    #[staticmethod]
    fn from_position(rules: &PyRules, json: String, seed: i128) -> PyResult<Self> {
        Ok(AgentGame::from_start(*rules, Start::Position(json, seed))?.into())
    }

    /// Makes an unfinished game that shows this observation.
    #[staticmethod]
    fn from_observation(rules: &PyRules, observation: Vec<f32>, seed: i128) -> PyResult<Self> {
        Ok(AgentGame::from_start(*rules, Start::Observation(observation, seed))?.into())
    }

    /// Makes a move and returns its reward. An illegal move raises `ValueError`.
    fn play(&mut self, action: i128) -> PyResult<f64> {
        let rules = self.0.rules();
        let action = rules.layout().checked_action(action)?;
        match self.0.play(action) {
            Some(reward) => Ok(reward as f64),
            None if self.is_over() => Err(game_over_error()),
            None => Err(value_error(format!("action {action} ({}) is not legal now", rules.action_name(action)))),
        }
    }

    /// Makes a move as an environment does. Returns the reward, `terminated`, `truncated`, and whether the move was
    /// refused.
    fn step(&mut self, action: i128) -> PyResult<(f64, bool, bool, bool)> {
        let action = self.0.rules().layout().checked_action(action)?;
        let Step { reward, terminated, truncated, was_illegal } = self.0.step(action);
        Ok((reward, terminated, truncated, was_illegal))
    }

    /// Lets a built-in player make every remaining move. The seed fixes that player's random choices.
    fn play_to_end(&mut self, py: Python<'_>, player: &str, seed: u64) -> PyResult<()> {
        let game = &mut self.0;
        let player = game.rules().player_name(player)?;
        let mut dice = Dice::from_seed(seed);
        interrupt::repeat_until_finished(py, || {
            let action = game.episode().built_in_player_action(player, &mut dice);
            let reward = action.and_then(|action| game.play(action));
            Ok(if reward.is_some() { WorkState::Unfinished } else { WorkState::Finished })
        })
    }

    /// The observation and the action mask that an environment gives, as NumPy arrays.
    fn observe<'py>(&self, py: Python<'py>) -> (Vector<'py, f32>, Vector<'py, bool>) {
        let (mut observation, mut mask) = self.0.rules().layout().zeroed_observation_and_mask();
        self.0.observe(&mut observation, &mut mask);
        (observation.into_pyarray(py), mask.into_pyarray(py))
    }

    const fn is_over(&self) -> bool {
        self.0.is_over()
    }

    /// Whether the game is over, or forfeited by illegal actions.
    const fn has_ended(&self) -> bool {
        self.0.has_ended()
    }

    /// The points or chips that the agent has so far.
    fn score(&self) -> i64 {
        self.0.episode().score()
    }

    /// The position as JSON text, which is `null` once the game is over.
    fn position_json(&self) -> String {
        self.0.episode().position_json().to_string()
    }

    /// What `rgb_array` draws.
    fn picture(&self) -> Picture {
        self.0.episode().picture()
    }

    /// A copy of the game in which everything hidden from the agent is drawn again from `seed`.
    fn reshuffled(&self, seed: i128) -> PyResult<Self> {
        Ok(Self(self.0.reshuffled(checked_deal_number(seed)?)))
    }

    /// An independent copy of the game, with the same cards to come.
    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.copy()
    }

    /// Tells `pickle` to make a game on any deal, and then to call `__setstate__` with this game's history.
    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (PyRules, u64), History) {
        (py.get_type::<Self>(), (self.0.rules(), 0), self.0.history().clone())
    }

    fn __setstate__(&mut self, py: Python<'_>, history: History) -> PyResult<()> {
        self.0 = AgentGame::replay(py, self.0.rules(), history, true)?;
        Ok(())
    }

    fn __str__(&self) -> String {
        self.0.episode().to_string()
    }
}
