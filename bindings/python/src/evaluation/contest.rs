//! Running the arena with a policy's recorded actions as one of the players.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::vec;

use blackjack::arena::{Error, Report, Simulation};
use blackjack::cards::{DealNumber, Dice};
use blackjack::solitaire::{self, Position, Spot};
use blackjack::table::{self, Bet, Move, View};
use pyo3::prelude::*;

use crate::arguments::{checked_count, checked_deal_number, value_error};
use crate::episode::ActionNumber;
use crate::rules::{EpisodeSettings, PyRules};
use crate::solitaire::spot_for_action;
use crate::table::move_for_action;

/// The size of a contest is limited because every action stays in memory until the arena has replayed it.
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

    /// Runs the arena until it finishes or `stop` is set. The first player replays the policy's actions, of which
    /// `actions_by_game` has one list for each deal. The other players are the built-in opponents.
    pub fn run(&self, actions_by_game: Vec<Vec<ActionNumber>>, stop: &AtomicBool) -> Result<Report, Error> {
        let actions_by_game = Arc::new(actions_by_game);
        let first_deal = self.first_deal.get();
        let player_for = move |deal: DealNumber| {
            let game_index = (deal.get() - first_deal) as usize;
            let actions = actions_by_game.get(game_index).cloned().unwrap_or_default();
            Box::new(RecordedPlayer { remaining_actions: actions.into_iter() })
        };
        match self.rules.settings {
            EpisodeSettings::Solitaire => {
                let mut simulation = Simulation::solitaire()
                    .adjust_luck(true)
                    .player_by_deal(&self.policy_name, move |deal| player_for(deal));
                for name in &self.opponents {
                    simulation = simulation.built_in(name)?;
                }
                self.run_simulation(simulation, stop)
            }
            EpisodeSettings::Table { bots, rounds } => {
                let mut simulation = Simulation::table(bots, rounds.into())
                    .player_by_deal(&self.policy_name, move |deal| player_for(deal));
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

/// A strategy that replays the actions that the policy played on one deal. The same deal and the same actions give the
/// same game, so each action is legal when its turn comes.
struct RecordedPlayer {
    remaining_actions: vec::IntoIter<ActionNumber>,
}

impl solitaire::Strategy for RecordedPlayer {
    /// Replays the next recorded action as a spot.
    fn choose(&mut self, position: &Position, _: &mut Dice) -> Spot {
        let action = self.remaining_actions.next();
        action.and_then(|action| spot_for_action(action, position.board())).expect("the move was played before")
    }
}

impl table::Strategy for RecordedPlayer {
    /// Replays the next recorded action, which must be a bet.
    fn bet(&mut self, _: View<'_>, _: &mut Dice) -> Bet {
        match self.remaining_actions.next().and_then(move_for_action) {
            Some(Move::Bet(bet)) => bet,
            _ => unreachable!("a bet was played here"),
        }
    }

    /// Replays the next recorded action as a hit or a hold.
    fn action(&mut self, _: View<'_>, _: &mut Dice) -> table::Action {
        match self.remaining_actions.next().and_then(move_for_action) {
            Some(Move::Hit) => table::Action::Hit,
            _ => table::Action::Hold,
        }
    }
}
