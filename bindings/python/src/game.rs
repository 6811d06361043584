//! One game as a Python object, for the single environments and for search.

use blackjack::cards::Dice;
use numpy::IntoPyArray;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::arguments::{checked_deal_number, value_error};
use crate::arrays::Vector;
use crate::episode::Episode;
use crate::interrupt::{self, WorkState};
use crate::rules::PyRules;

/// A game of solitaire or at the table. Wherever a method takes a `seed`, that fixes the order of the unseen cards.
#[pyclass(name = "Game", module = "blackjack_coach._engine")]
pub struct PyGame {
    pub rules: PyRules,
    pub episode: Box<dyn Episode>,
}

impl PyGame {
    /// Wraps an episode for Python, and makes it record the details that printing the game needs.
    pub fn from_episode(rules: PyRules, mut episode: Box<dyn Episode>) -> Self {
        episode.record_display_details();
        Self { rules, episode }
    }
}

#[pymethods]
impl PyGame {
    /// Starts a game on a numbered deal.
    #[new]
    fn new(rules: &PyRules, deal: i128) -> PyResult<Self> {
        let episode = rules.new_episode(checked_deal_number(deal)?);
        Ok(Self::from_episode(*rules, episode))
    }

    /// Makes a game that has reached the position written in `json`. The seed orders the unseen cards.
    #[staticmethod]
    fn from_position(rules: &PyRules, json: &str, seed: i128) -> PyResult<Self> {
        let episode = rules.episode_from_json(json, checked_deal_number(seed)?)?;
        Ok(Self::from_episode(*rules, episode))
    }

    /// Makes an unfinished game that shows this observation. The seed orders the unseen cards.
    #[staticmethod]
    fn from_observation(rules: &PyRules, observation: Vec<f32>, seed: i128) -> PyResult<Self> {
        let width = rules.layout().width;
        if observation.len() != width {
            let message = format!("an observation of this game has {width} numbers, not {}", observation.len());
            return Err(value_error(message));
        }
        let episode = rules.episode_from_observation(&observation, checked_deal_number(seed)?)?;
        Ok(Self::from_episode(*rules, episode.ok_or_else(game_over_error)?))
    }

    /// Makes a move and returns its reward. An illegal move raises `ValueError`.
    fn play(&mut self, action: i128) -> PyResult<f64> {
        let action = self.rules.layout().checked_action(action)?;
        match self.episode.play(action) {
            Some(reward) => Ok(reward as f64),
            None if self.episode.is_over() => Err(game_over_error()),
            None => Err(value_error(format!("action {action} ({}) is not legal now", self.rules.action_name(action)))),
        }
    }

    /// Plays `action`, or the lowest legal action if `action` is illegal. Returns the reward, and whether `action` was
    /// illegal.
    fn play_or_substitute(&mut self, action: i128) -> PyResult<(f64, bool)> {
        let wanted = self.rules.layout().checked_action(action)?;
        let played = self.episode.play_or_substitute(wanted).ok_or_else(game_over_error)?;
        Ok((played.reward as f64, played.action != wanted))
    }

    /// Lets a built-in player make every remaining move. The seed fixes that player's random choices.
    fn play_to_end(&mut self, py: Python<'_>, player: &str, seed: u64) -> PyResult<()> {
        let player = self.rules.player_name(player)?;
        let episode = &mut self.episode;
        let mut dice = Dice::from_seed(seed);
        interrupt::repeat_until_finished(py, || {
            let Some(action) = episode.built_in_player_action(player, &mut dice) else {
                return Ok(WorkState::Finished);
            };
            match episode.play(action) {
                Some(_reward) => Ok(WorkState::Unfinished),
                None => Ok(WorkState::Finished),
            }
        })
    }

    /// The observation and the action mask, as NumPy arrays.
    fn observe<'py>(&self, py: Python<'py>) -> (Vector<'py, f32>, Vector<'py, bool>) {
        let (observation, mask) = self.rules.observation_and_mask(&*self.episode);
        (observation.into_pyarray(py), mask.into_pyarray(py))
    }

    fn is_over(&self) -> bool {
        self.episode.is_over()
    }

    /// The points or chips that the agent has so far.
    fn score(&self) -> i64 {
        self.episode.score()
    }

    /// The position as JSON text, which is `null` once the game is over.
    fn position_json(&self) -> String {
        self.episode.position_json().to_string()
    }

    /// A copy of the game in which everything hidden from the agent is drawn again from `seed`.
    fn reshuffled(&self, seed: i128) -> PyResult<Self> {
        Ok(Self { rules: self.rules, episode: self.episode.reshuffled(checked_deal_number(seed)?) })
    }

    /// An independent copy of the game, with the same cards to come.
    fn copy(&self) -> Self {
        Self { rules: self.rules, episode: self.episode.boxed_clone() }
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.copy()
    }

    /// Makes `pickle` fail with a message that says what to do instead.
    fn __reduce__(&self) -> PyResult<()> {
        Err(cannot_pickle_error())
    }

    fn __str__(&self) -> String {
        self.episode.to_string()
    }
}

pub fn game_over_error() -> PyErr {
    value_error("the game is over")
}

pub fn cannot_pickle_error() -> PyErr {
    PyTypeError::new_err("a game in play cannot be pickled: use copy.deepcopy, or send another process its observation")
}
