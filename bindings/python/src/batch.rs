//! Many games that step together, for the vector environments.

use blackjack::cards::DealNumber;
use numpy::{IntoPyArray, PyReadonlyArray1, PyUntypedArrayMethods};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::agent_game::{AgentGame, History, Step};
use crate::arguments::{check_one_action_per_game, checked_count, checked_deal_number};
use crate::arrays::{Matrix, Vector};
use crate::episode::ActionNumber;
use crate::game::PyGame;
use crate::observation_rows::ObservationRows;
use crate::rules::PyRules;

const MAX_ENVIRONMENTS: usize = 1 << 20;

/// What [`GameBatch::step`] returns to Python, each with a row per game: the observations, the action masks, the
/// rewards, `terminated`, `truncated`, and whether the action was illegal. It is a tuple because that is quickest.
type StepArrays<'py> = (Matrix<'py, f32>, Matrix<'py, bool>, Vector<'py, f64>, Flags<'py>, Flags<'py>, Flags<'py>);
type Flags<'py> = Vector<'py, bool>;

/// What `pickle` stores for one environment: its game, its deal and its next deal.
type EnvironmentState = (History, i128, i128);

/// One environment of a batch, which plays one game after another.
#[derive(Clone)]
struct BatchEnvironment {
    game: AgentGame,
    /// The deal of the game in play.
    deal: DealNumber,
    next_deal: DealNumber,
}

impl BatchEnvironment {
    /// Starts a new game on `deal`, and leaves `next_deal` unchanged.
    fn start_deal(&mut self, deal: DealNumber) {
        self.game.restart(deal);
        self.deal = deal;
    }

    /// Starts a new game on `next_deal`, and adds one to `next_deal`. The last deal is followed by the first.
    fn start_next_deal(&mut self) {
        self.start_deal(self.next_deal);
        self.next_deal = DealNumber::try_from(self.next_deal.get() + 1).unwrap_or_default();
    }
}

/// The games of one vector environment, which all have the same rules.
#[pyclass(name = "Batch", module = "blackjack_coach._engine")]
pub struct GameBatch {
    rules: PyRules,
    /// Whether the games will be printed or drawn. Recording what that needs would otherwise waste time.
    is_shown: bool,
    environments: Vec<BatchEnvironment>,
}

#[pymethods]
impl GameBatch {
    /// Makes `size` environments. All start on the default deal, until Python resets them.
    #[new]
    fn new(rules: &PyRules, size: i128, is_shown: bool) -> PyResult<Self> {
        let size = checked_count("environments", size, MAX_ENVIRONMENTS)?;
        let deal = DealNumber::default();
        let mut game = AgentGame::new(*rules, deal);
        if is_shown {
            game.record_display_details();
        }
        let environment = BatchEnvironment { game, deal, next_deal: deal };
        Ok(Self { rules: *rules, is_shown, environments: vec![environment; size] })
    }

    /// Sets the deal that the environment at `index` will use for its next game.
    fn set_next_deal(&mut self, index: usize, deal: i128) -> PyResult<()> {
        self.environment_mut(index)?.next_deal = checked_deal_number(deal)?;
        Ok(())
    }

    /// Starts a new game in each of these environments, on that environment's next deal.
    fn start_next_deals(&mut self, indices: Vec<usize>) -> PyResult<()> {
        for index in indices {
            self.environment_mut(index)?.start_next_deal();
        }
        Ok(())
    }

    /// Starts a new game on `deal` in the environment at `index`. The deals of its later games do not change.
    fn start_deal(&mut self, index: usize, deal: i128) -> PyResult<()> {
        self.environment_mut(index)?.start_deal(checked_deal_number(deal)?);
        Ok(())
    }

    /// The observations and the action masks, each with a row per game.
    fn observe<'py>(&self, py: Python<'py>) -> PyResult<(Matrix<'py, f32>, Matrix<'py, bool>)> {
        let mut rows = ObservationRows::zeroed(self.rules.layout(), self.environments.len());
        py.detach(|| {
            for (row, environment) in self.environments.iter().enumerate() {
                rows.write_row(row, &environment.game);
            }
        });
        rows.into_arrays(py)
    }

    /// Makes a move in each game, with the GIL released. An environment whose game has ended ignores its action, and
    /// starts its next deal instead.
    fn step<'py>(&mut self, py: Python<'py>, actions: PyReadonlyArray1<'py, i64>) -> PyResult<StepArrays<'py>> {
        let actions = self.checked_actions(&actions)?;
        let game_count = self.environments.len();
        let mut rows = ObservationRows::zeroed(self.rules.layout(), game_count);
        let mut rewards = vec![0.0; game_count];
        let mut terminated = vec![false; game_count];
        let mut truncated = vec![false; game_count];
        let mut was_illegal = vec![false; game_count];
        py.detach(|| {
            for (row, (environment, action)) in self.environments.iter_mut().zip(actions).enumerate() {
                let step = match action {
                    Some(action) => environment.game.step(action),
                    None => {
                        environment.start_next_deal();
                        Step::default()
                    }
                };
                rewards[row] = step.reward;
                terminated[row] = step.terminated;
                truncated[row] = step.truncated;
                was_illegal[row] = step.was_illegal;
                rows.write_row(row, &environment.game);
            }
        });
        let (observations, masks) = rows.into_arrays(py)?;
        let [terminated, truncated, was_illegal] =
            [terminated, truncated, was_illegal].map(|flags| flags.into_pyarray(py));
        Ok((observations, masks, rewards.into_pyarray(py), terminated, truncated, was_illegal))
    }

    /// A copy of each environment's game.
    fn games(&self) -> Vec<PyGame> {
        self.environments.iter().map(|environment| environment.game.clone().into()).collect()
    }

    /// The deal number of each environment's game.
    fn deals(&self) -> Vec<u64> {
        self.environments.iter().map(|environment| environment.deal.get()).collect()
    }

    /// Tells `pickle` to make a batch of this size, and then to call `__setstate__` with each environment's state.
    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (PyRules, usize, bool), Vec<EnvironmentState>) {
        let state = |BatchEnvironment { game, deal, next_deal }: &BatchEnvironment| {
            (game.history().clone(), deal.get().into(), next_deal.get().into())
        };
        (
            py.get_type::<Self>(),
            (self.rules, self.environments.len(), self.is_shown),
            self.environments.iter().map(state).collect(),
        )
    }

    fn __setstate__(&mut self, py: Python<'_>, states: Vec<EnvironmentState>) -> PyResult<()> {
        for (environment, (history, deal, next_deal)) in self.environments.iter_mut().zip(states) {
            *environment = BatchEnvironment {
                game: AgentGame::replay(py, self.rules, history, self.is_shown)?,
                deal: checked_deal_number(deal)?,
                next_deal: checked_deal_number(next_deal)?,
            };
        }
        Ok(())
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        Self { environments: self.environments.clone(), ..*self }
    }
}

impl GameBatch {
    fn environment_mut(&mut self, index: usize) -> PyResult<&mut BatchEnvironment> {
        self.environments.get_mut(index).ok_or_else(|| PyIndexError::new_err("there is no such environment"))
    }

    /// Converts Python's numbers to one action per game, with `None` for a game that has ended. All are checked before
    /// any is played, so that a wrong number leaves every game unchanged.
    fn checked_actions(&self, numbers: &PyReadonlyArray1<'_, i64>) -> PyResult<Vec<Option<ActionNumber>>> {
        check_one_action_per_game(numbers.len(), self.environments.len())?;
        let layout = self.rules.layout();
        let mut actions = Vec::with_capacity(numbers.len());
        for (environment, &number) in self.environments.iter().zip(numbers.as_slice()?) {
            let action = if environment.game.has_ended() { None } else { Some(layout.checked_action(number.into())?) };
            actions.push(action);
        }
        Ok(actions)
    }
}
