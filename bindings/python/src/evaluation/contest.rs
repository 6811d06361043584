//! Running the arena with a policy's scores as one of the players.

use std::sync::atomic::AtomicBool;

use blackjack::arena::{Error, Report, Score, Simulation};
use blackjack::cards::DealNumber;
use pyo3::prelude::*;

use crate::arguments::{checked_count, checked_deal_number, value_error};
use crate::rules::{EpisodeSettings, PyRules};

/// The size of a contest is limited because every score stays in memory until the arena has run.
const MAX_GAMES_TIMES_ROUNDS: usize = 10_000_000;

/// A plan for comparing a policy with built-in players on consecutive deals.
#[pyclass(frozen, module = "blackjack_coach._engine")]
pub struct Contest {
    pub rules: PyRules,
    policy_name: String,
    /// The names of the built-in players.
    opponents: Vec<String>,
    first_deal: DealNumber,
    game_count: usize,
}

#[pymethods]
impl Contest {
    /// Makes a contest, or raises `ValueError` if the arena would refuse its players or its deals.
    #[new]
    fn new(
        rules: &PyRules,
        policy_name: String,
        opponents: Vec<String>,
        first_deal: i128,
        game_count: i128,
    ) -> PyResult<Self> {
        let game_count = checked_count("games", game_count, MAX_GAMES_TIMES_ROUNDS / rules.rounds_per_game() as usize)?;
        let first_deal = checked_deal_number(first_deal)?;
        let contest = Self { rules: *rules, policy_name, opponents, first_deal, game_count };
        // A run that is stopped at once plays nothing, but finds a wrong name before the policy spends its time.
        let already_stopped = AtomicBool::new(true);
        contest.run(Vec::new(), &already_stopped).map_err(value_error)?;
        Ok(contest)
    }
}

impl Contest {
    /// The deals that every player plays, in order.
    pub fn deals(&self) -> impl Iterator<Item = DealNumber> {
        (self.first_deal.get()..).take(self.game_count).map_while(|number| number.try_into().ok())
    }

    /// Runs the arena until it finishes or `stop` is set. The first player is the policy, with one of `scores` for each
    /// deal. The other players are the built-in opponents.
    pub fn run(&self, scores: Vec<Score>, stop: &AtomicBool) -> Result<Report, Error> {
        match self.rules.settings {
            EpisodeSettings::Solitaire => {
                let mut simulation = Simulation::solitaire().adjust_luck(true).player_with_scores(
                    &self.policy_name,
                    self.first_deal,
                    scores,
                );
                for name in &self.opponents {
                    simulation = simulation.built_in(name)?;
                }
                self.run_simulation(simulation, stop)
            }
            EpisodeSettings::Table { bots, rounds } => {
                let mut simulation = Simulation::table(bots, rounds.into()).player_with_scores(
                    &self.policy_name,
                    self.first_deal,
                    scores,
                );
                for name in &self.opponents {
                    simulation = simulation.built_in(name)?;
                }
                self.run_simulation(simulation, stop)
            }
        }
    }

    /// Runs `simulation` on the contest's deals, until it finishes or `stop` is set.
    fn run_simulation<G: Sync>(&self, simulation: Simulation<G>, stop: &AtomicBool) -> Result<Report, Error> {
        simulation.seed(self.first_deal).games(self.game_count as u64).run_with(stop, |_, _| Ok(()))
    }
}
