//! One game, for the environments and for search.

use blackjack::cards::Dice;
use numpy::{IntoPyArray, PyArray1};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::episode::Episode;
use crate::rules::{Rules, deal_number};
use crate::{interrupt, value_error};

#[pyclass(module = "blackjack_coach._engine")]
pub struct Game {
    pub rules: Rules,
    pub episode: Box<dyn Episode>,
}

impl Game {
    pub fn of(rules: Rules, mut episode: Box<dyn Episode>) -> Self {
        episode.keep_story();
        Self { rules, episode }
    }
}

#[pymethods]
impl Game {
    #[new]
    fn new(rules: &Rules, deal: i128) -> PyResult<Self> {
        Ok(Self::of(*rules, rules.start(deal_number(deal)?)))
    }

    #[staticmethod]
    fn from_position(rules: &Rules, json: &str, seed: i128) -> PyResult<Self> {
        Ok(Self::of(*rules, rules.resume(json, deal_number(seed)?)?))
    }

    #[staticmethod]
    fn from_observation(rules: &Rules, observation: Vec<f32>, seed: i128) -> PyResult<Self> {
        let width = rules.layout().width;
        if observation.len() != width {
            return Err(value_error(format!(
                "an observation of this game has {width} numbers, not {}",
                observation.len()
            )));
        }
        Ok(Self::of(*rules, rules.decode(&observation, deal_number(seed)?)?.ok_or_else(game_over)?))
    }

    /// Makes a legal move, and returns its reward.
    fn play(&mut self, action: i128) -> PyResult<f64> {
        let action = self.rules.layout().action(action)?;
        match self.episode.play(action) {
            Some(reward) => Ok(reward as f64),
            None if self.episode.is_over() => Err(game_over()),
            None => Err(value_error(format!("action {action} ({}) is not legal now", self.rules.action_name(action)))),
        }
    }

    /// Makes any move as the environments do, and returns its reward and whether it was illegal.
    fn play_or_substitute(&mut self, action: i128) -> PyResult<(f64, bool)> {
        let wanted = self.rules.layout().action(action)?;
        let (played, reward) = self.episode.play_or_substitute(wanted).ok_or_else(game_over)?;
        Ok((reward as f64, played != wanted))
    }

    /// Lets a built-in player make every remaining move.
    fn play_out(&mut self, py: Python<'_>, player: &str, seed: u64) -> PyResult<()> {
        let (player, episode, mut dice) = (self.rules.player(player)?, &mut self.episode, Dice::from_seed(seed));
        let make_a_move = || {
            let Some(action) = episode.consult(player, &mut dice) else { return Ok(false) };
            Ok(episode.play(action).is_some())
        };
        interrupt::repeat(py, make_a_move)
    }

    /// The observation and the action mask.
    fn observe<'py>(&self, py: Python<'py>) -> (Bound<'py, PyArray1<f32>>, Bound<'py, PyArray1<bool>>) {
        let (observation, mask) = self.rules.observe(&*self.episode);
        (observation.into_pyarray(py), mask.into_pyarray(py))
    }

    fn is_over(&self) -> bool {
        self.episode.is_over()
    }

    fn score(&self) -> i64 {
        self.episode.score()
    }

    fn position(&self) -> String {
        self.episode.position().to_string()
    }

    fn reshuffled(&self, seed: i128) -> PyResult<Self> {
        Ok(Self { rules: self.rules, episode: self.episode.reshuffled(deal_number(seed)?) })
    }

    fn copy(&self) -> Self {
        Self { rules: self.rules, episode: self.episode.copy() }
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.copy()
    }

    fn __reduce__(&self) -> PyResult<()> {
        Err(cannot_pickle())
    }

    fn __str__(&self) -> String {
        self.episode.to_string()
    }
}

pub fn game_over() -> PyErr {
    value_error("the game is over")
}

pub fn cannot_pickle() -> PyErr {
    PyTypeError::new_err("a game in play cannot be pickled: use copy.deepcopy, or send another process its observation")
}
