//! A game as an agent plays it. Illegal actions are refused, and the game can be rebuilt from its history.

use pyo3::prelude::*;

use crate::arguments::{checked_deal_number, value_error};
use crate::episode::{ActionNumber, Episode, IDLE_ACTION};
use crate::interrupt;
use crate::rules::PyRules;
use blackjack::cards::DealNumber;

/// After this many illegal actions in a row, the agent forfeits the game.
const MAX_REFUSALS: u8 = 10;

/// How a game began. The last number is the deal, or the seed that orders the unseen cards.
#[derive(Clone, FromPyObject, IntoPyObject)]
pub enum Start {
    Deal(i128),
    Position(String, i128),
    Observation(Vec<f32>, i128),
}

/// Everything that is needed to play a game again. `pickle` stores it as a dict.
#[derive(Clone, FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
pub struct History {
    start: Start,
    /// The legal actions so far.
    actions: Vec<ActionNumber>,
    /// For each time that the unseen cards were shuffled again: how many actions came before it, and its seed.
    reshuffles: Vec<(usize, u64)>,
    /// How many illegal actions have come since the last legal one.
    refusals: u8,
}

/// What an environment's step gives the agent.
#[derive(Clone, Copy, Default)]
pub struct Step {
    pub reward: f64,
    pub was_illegal: bool,
    pub terminated: bool,
    pub truncated: bool,
}

pub struct AgentGame {
    rules: PyRules,
    episode: Box<dyn Episode>,
    history: History,
    /// A copy of `episode.is_over()`, which a vector environment needs several times in each step.
    is_over: bool,
}

impl Clone for AgentGame {
    fn clone(&self) -> Self {
        Self { episode: self.episode.boxed_clone(), history: self.history.clone(), ..*self }
    }
}

impl AgentGame {
    /// Starts a game on a numbered deal.
    pub fn new(rules: PyRules, deal: DealNumber) -> Self {
        Self::wrap(rules, rules.new_episode(deal), Start::Deal(deal.get().into()))
    }

    /// Starts a game. Raises `ValueError` unless `start` describes an unfinished game with these rules.
    pub fn from_start(rules: PyRules, start: Start) -> PyResult<Self> {
        let episode = match &start {
            Start::Deal(deal) => rules.new_episode(checked_deal_number(*deal)?),
            Start::Position(json, seed) => rules.episode_from_json(json, checked_deal_number(*seed)?)?,
            Start::Observation(observation, seed) => {
                rules.episode_from_observation(observation, checked_deal_number(*seed)?)?.ok_or_else(game_over_error)?
            }
        };
        Ok(Self::wrap(rules, episode, start))
    }

    fn wrap(rules: PyRules, episode: Box<dyn Episode>, start: Start) -> Self {
        let history = History { start, actions: Vec::new(), reshuffles: Vec::new(), refusals: 0 };
        Self { rules, episode, history, is_over: false }
    }

    /// Plays the game of `history` again. Ctrl-C stops a long replay.
    pub fn replay(py: Python<'_>, rules: PyRules, history: History, is_shown: bool) -> PyResult<Self> {
        let mut game = Self::from_start(rules, history.start)?;
        if is_shown {
            game.record_display_details();
        }
        let mut reshuffles = history.reshuffles.into_iter().peekable();
        interrupt::for_each(py, 0..=history.actions.len(), |played| {
            while let Some((_, seed)) = reshuffles.next_if(|&(actions_before, _)| actions_before == played) {
                game = game.reshuffled(checked_deal_number(seed.into())?);
            }
            match history.actions.get(played) {
                Some(&action) if game.play(action).is_none() => {
                    Err(value_error("the pickled game has an illegal move"))
                }
                _ => Ok(()),
            }
        })?;
        game.history.refusals = history.refusals;
        Ok(game)
    }

    /// Starts a new game on `deal`, with the same rules and in the same memory.
    pub fn restart(&mut self, deal: DealNumber) {
        self.episode.restart(deal);
        self.is_over = false;
        self.history.start = Start::Deal(deal.get().into());
        self.history.actions.clear();
        self.history.reshuffles.clear();
        self.history.refusals = 0;
    }

    /// A copy of the game in which everything hidden from the agent is drawn again from `seed`.
    pub fn reshuffled(&self, seed: DealNumber) -> Self {
        let mut history = self.history.clone();
        history.reshuffles.push((history.actions.len(), seed.get()));
        Self { episode: self.episode.reshuffled(seed), history, ..*self }
    }

    /// Makes the move and returns its reward. An illegal move changes nothing and returns `None`.
    #[inline]
    pub fn play(&mut self, action: ActionNumber) -> Option<i64> {
        let reward = self.episode.play(action)?;
        self.is_over = self.episode.is_over();
        self.history.actions.push(action);
        self.history.refusals = 0;
        Some(reward)
    }

    /// Makes the move as an environment does. An illegal move is refused, and costs a penalty.
    ///
    /// The refusal that forfeits the game also costs the most that playing on could have lost. Otherwise an agent that
    /// is losing would learn to end its games that way.
    #[inline]
    pub fn step(&mut self, action: ActionNumber) -> Step {
        if let Some(reward) = self.play(action) {
            return Step { reward: reward as f64, terminated: self.is_over, ..Step::default() };
        }
        self.history.refusals = self.history.refusals.saturating_add(1);
        let reward = -self.rules.illegal_action_penalty() - self.forfeited_amount() as f64;
        Step { reward, was_illegal: true, terminated: false, truncated: self.is_forfeited() }
    }

    pub const fn is_over(&self) -> bool {
        self.is_over
    }

    pub const fn is_forfeited(&self) -> bool {
        self.history.refusals >= MAX_REFUSALS
    }

    /// The points or chips that the agent has lost by forfeiting. This is 0 in a game that is not forfeited.
    pub fn forfeited_amount(&self) -> i64 {
        if self.is_forfeited() { self.episode.greatest_possible_loss() } else { 0 }
    }

    /// Whether the game is over or forfeited, so that an environment must start a new one.
    pub const fn has_ended(&self) -> bool {
        self.is_over || self.is_forfeited()
    }

    /// Writes the observation and the action mask as an environment gives them, like [`Episode::observe`].
    #[inline]
    pub fn observe(&self, observation: &mut [f32], mask: &mut [bool]) {
        self.episode.observe(observation, mask);
        if self.is_over {
            mask[usize::from(IDLE_ACTION)] = true;
        }
    }

    pub const fn rules(&self) -> PyRules {
        self.rules
    }

    pub fn episode(&self) -> &dyn Episode {
        &*self.episode
    }

    pub const fn history(&self) -> &History {
        &self.history
    }

    /// See [`Episode::record_display_details`].
    pub fn record_display_details(&mut self) {
        self.episode.record_display_details();
    }
}

pub fn game_over_error() -> PyErr {
    value_error("the game is over")
}
