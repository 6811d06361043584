//! Many games that step together, for the vector environments.

use blackjack::cards::DealNumber;
use numpy::{IntoPyArray, PyReadonlyArray1, PyUntypedArrayMethods};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

use crate::arguments::{check_one_action_per_game, checked_count, checked_deal_number};
use crate::arrays::{Matrix, ObservationRows, Vector};
use crate::episode::{ActionNumber, Episode};
use crate::game::{PyGame, cannot_pickle_error};
use crate::rules::PyRules;

const MAX_ENVIRONMENTS: usize = 1 << 20;

/// What [`GameBatch::step`] returns to Python, each with a row per game: the observations, the action masks, the
/// rewards, whether the game is over, and whether the action was illegal. It is a tuple because that is quickest.
type StepArrays<'py> = (Matrix<'py, f32>, Matrix<'py, bool>, Vector<'py, f64>, Vector<'py, bool>, Vector<'py, bool>);

/// One environment of a batch, which plays one game after another.
struct BatchEnvironment {
    episode: Box<dyn Episode>,
    /// The deal of the game in play.
    deal: DealNumber,
    next_deal: DealNumber,
}

impl BatchEnvironment {
    /// Starts a new game on `deal`, and leaves `next_deal` unchanged.
    fn start_deal(&mut self, deal: DealNumber) {
        self.episode.restart(deal);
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
    environments: Vec<BatchEnvironment>,
}

#[pymethods]
impl GameBatch {
    /// Makes `size` environments. All start on the default deal, until Python resets them.
    #[new]
    fn new(rules: &PyRules, size: i128) -> PyResult<Self> {
        let size = checked_count("environments", size, MAX_ENVIRONMENTS)?;
        let deal = DealNumber::default();
        let environments =
            (0..size).map(|_| BatchEnvironment { episode: rules.new_episode(deal), deal, next_deal: deal }).collect();
        Ok(Self { rules: *rules, environments })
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
                rows.write_row(row, &*environment.episode);
            }
        });
        rows.into_arrays(py)
    }

    /// Makes a move in each game, with the GIL released. An environment whose game is over ignores its action, and
    /// starts its next deal instead.
    fn step<'py>(&mut self, py: Python<'py>, actions: PyReadonlyArray1<'py, i64>) -> PyResult<StepArrays<'py>> {
        let actions = self.checked_actions(&actions)?;
        let game_count = self.environments.len();
        let mut rows = ObservationRows::zeroed(self.rules.layout(), game_count);
        let mut rewards = vec![0.0; game_count];
        let mut is_over = vec![false; game_count];
        let mut was_illegal = vec![false; game_count];
        py.detach(|| {
            for (row, (environment, action)) in self.environments.iter_mut().zip(actions).enumerate() {
                if let Some(wanted) = action
                    && let Some(played) = environment.episode.play_or_substitute(wanted)
                {
                    rewards[row] = played.reward as f64;
                    was_illegal[row] = played.action != wanted;
                } else {
                    environment.start_next_deal();
                }
                is_over[row] = environment.episode.is_over();
                rows.write_row(row, &*environment.episode);
            }
        });
        let (observations, masks) = rows.into_arrays(py)?;
        Ok((observations, masks, rewards.into_pyarray(py), is_over.into_pyarray(py), was_illegal.into_pyarray(py)))
    }

    /// A copy of each environment's game.
    fn games(&self) -> Vec<PyGame> {
        let episodes = self.environments.iter().map(|environment| environment.episode.boxed_clone());
        episodes.map(|episode| PyGame::from_episode(self.rules, episode)).collect()
    }

    /// The deal number of each environment's game.
    fn deals(&self) -> Vec<u64> {
        self.environments.iter().map(|environment| environment.deal.get()).collect()
    }

    /// Makes `pickle` fail with a message that says what to do instead.
    fn __reduce__(&self) -> PyResult<()> {
        Err(cannot_pickle_error())
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        let copy =
            |original: &BatchEnvironment| BatchEnvironment { episode: original.episode.boxed_clone(), ..*original };
        Self { rules: self.rules, environments: self.environments.iter().map(copy).collect() }
    }
}

impl GameBatch {
    fn environment_mut(&mut self, index: usize) -> PyResult<&mut BatchEnvironment> {
        self.environments.get_mut(index).ok_or_else(|| PyIndexError::new_err("there is no such environment"))
    }

    /// Converts Python's numbers to one action per game, with `None` for a game that is over. All are checked before
    /// any is played, so that a wrong number leaves every game unchanged.
    fn checked_actions(&self, numbers: &PyReadonlyArray1<'_, i64>) -> PyResult<Vec<Option<ActionNumber>>> {
        check_one_action_per_game(numbers.len(), self.environments.len())?;
        let layout = self.rules.layout();
        let mut actions = Vec::with_capacity(numbers.len());
        for (environment, &number) in self.environments.iter().zip(numbers.as_slice()?) {
            let action = if environment.episode.is_over() { None } else { Some(layout.checked_action(number.into())?) };
            actions.push(action);
        }
        Ok(actions)
    }
}
