//! Many games that step together, for the vector environments.

use blackjack::cards::DealNumber;
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1, PyUntypedArrayMethods};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

use crate::arrays::{Matrix, Observed};
use crate::episode::{ActionNumber, Episode};
use crate::game::{Game, cannot_pickle};
use crate::layout::check_one_each;
use crate::rules::{Rules, count_of, deal_number};

const MAX_GAMES: usize = 1 << 20;

type Column<'py, T> = Bound<'py, PyArray1<T>>;

/// Observations, masks, rewards, which games are over, and which actions were illegal.
type Step<'py> = (Matrix<'py, f32>, Matrix<'py, bool>, Column<'py, f64>, Column<'py, bool>, Column<'py, bool>);

/// One environment's game, its deal, and the deal of its next.
struct Slot {
    episode: Box<dyn Episode>,
    deal: DealNumber,
    next_deal: DealNumber,
}

impl Slot {
    fn start(&mut self, deal: DealNumber) {
        self.episode.restart(deal);
        self.deal = deal;
    }

    fn start_next(&mut self) {
        self.start(self.next_deal);
        self.next_deal = DealNumber::try_from(self.next_deal.get() + 1).unwrap_or_default();
    }
}

#[pyclass(module = "blackjack_coach._engine")]
pub struct Batch {
    rules: Rules,
    slots: Vec<Slot>,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(rules: &Rules, games: i128) -> PyResult<Self> {
        let deal = DealNumber::default();
        let slot = |_| Slot { episode: rules.start(deal), deal, next_deal: deal };
        Ok(Self { rules: *rules, slots: (0..count_of("environments", games, MAX_GAMES)?).map(slot).collect() })
    }

    fn set_next_deal(&mut self, index: usize, deal: i128) -> PyResult<()> {
        self.slot(index)?.next_deal = deal_number(deal)?;
        Ok(())
    }

    /// Starts each of these games' next deal.
    fn start_next(&mut self, indices: Vec<usize>) -> PyResult<()> {
        indices.into_iter().try_for_each(|index| self.slot(index).map(Slot::start_next))
    }

    /// Starts a deal out of turn.
    fn start(&mut self, index: usize, deal: i128) -> PyResult<()> {
        self.slot(index)?.start(deal_number(deal)?);
        Ok(())
    }

    fn observe<'py>(&self, py: Python<'py>) -> PyResult<(Matrix<'py, f32>, Matrix<'py, bool>)> {
        let mut observed = Observed::blank(self.rules.layout(), self.slots.len());
        py.detach(|| self.slots.iter().enumerate().for_each(|(row, slot)| observed.fill(row, &*slot.episode)));
        observed.into_arrays(py)
    }

    /// Makes a move in each game. One that is over ignores its action, and starts its next deal instead.
    fn step<'py>(&mut self, py: Python<'py>, actions: PyReadonlyArray1<'py, i64>) -> PyResult<Step<'py>> {
        let (actions, games) = (self.checked(&actions)?, self.slots.len());
        let mut observed = Observed::blank(self.rules.layout(), games);
        let (mut rewards, mut over, mut illegal) = (vec![0.0; games], vec![false; games], vec![false; games]);
        py.detach(|| {
            for (row, (slot, action)) in self.slots.iter_mut().zip(actions).enumerate() {
                match action.and_then(|action| slot.episode.play_or_substitute(action)) {
                    Some((played, reward)) => (rewards[row], illegal[row]) = (reward as f64, Some(played) != action),
                    None => slot.start_next(),
                }
                over[row] = slot.episode.is_over();
                observed.fill(row, &*slot.episode);
            }
        });
        let (observations, masks) = observed.into_arrays(py)?;
        Ok((observations, masks, rewards.into_pyarray(py), over.into_pyarray(py), illegal.into_pyarray(py)))
    }

    fn games(&self) -> Vec<Game> {
        self.slots.iter().map(|slot| Game::of(self.rules, slot.episode.copy())).collect()
    }

    fn deals(&self) -> Vec<u64> {
        self.slots.iter().map(|slot| slot.deal.get()).collect()
    }

    fn __reduce__(&self) -> PyResult<()> {
        Err(cannot_pickle())
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        let copy = |slot: &Slot| Slot { episode: slot.episode.copy(), ..*slot };
        Self { rules: self.rules, slots: self.slots.iter().map(copy).collect() }
    }
}

impl Batch {
    fn slot(&mut self, index: usize) -> PyResult<&mut Slot> {
        self.slots.get_mut(index).ok_or_else(|| PyIndexError::new_err("there is no such environment"))
    }

    /// Each game's action, or `None` if it is over. All are checked before any is played.
    fn checked(&self, numbers: &PyReadonlyArray1<'_, i64>) -> PyResult<Vec<Option<ActionNumber>>> {
        check_one_each(numbers.len(), self.slots.len())?;
        let mut actions = Vec::with_capacity(numbers.len());
        for (slot, &number) in self.slots.iter().zip(numbers.as_slice()?) {
            actions.push(if slot.episode.is_over() { None } else { Some(self.rules.layout().action(number.into())?) });
        }
        Ok(actions)
    }
}
