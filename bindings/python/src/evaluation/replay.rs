//! A policy's recorded moves, as a player in the arena.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::vec;

use blackjack::arena::{Error, Report, Simulation};
use blackjack::cards::{DealNumber, Dice};
use blackjack::solitaire::{self, Position, Spot};
use blackjack::table::{self, Bet, Move, View};
use pyo3::prelude::*;

use crate::episode::ActionNumber;
use crate::rules::{Kind, Rules, count_of, deal_number};
use crate::solitaire::spot_of;
use crate::table::move_of;
use crate::value_error;

/// Every move is kept until the arena has repeated it.
const MAX_GAMES_TIMES_ROUNDS: usize = 10_000_000;

/// The policy, under its name, against built-in players.
#[pyclass(frozen, module = "blackjack_coach._engine")]
pub struct Contest {
    pub rules: Rules,
    name: String,
    against: Vec<String>,
    first_deal: DealNumber,
    games: usize,
}

#[pymethods]
impl Contest {
    #[new]
    fn new(rules: &Rules, name: String, against: Vec<String>, first_deal: i128, games: i128) -> PyResult<Self> {
        let games = count_of("games", games, MAX_GAMES_TIMES_ROUNDS / rules.rounds() as usize)?;
        let contest = Self { rules: *rules, name, against, first_deal: deal_number(first_deal)?, games };
        // A run that is stopped at once plays nothing, but finds a wrong name before the policy spends its time.
        contest.run(Vec::new(), &AtomicBool::new(true)).map_err(value_error)?;
        Ok(contest)
    }
}

impl Contest {
    pub fn deals(&self) -> impl Iterator<Item = DealNumber> {
        (self.first_deal.get()..).take(self.games).map_while(|number| number.try_into().ok())
    }

    /// `moves` has the policy's for each game.
    pub fn run(&self, moves: Vec<Vec<ActionNumber>>, stop: &AtomicBool) -> Result<Report, Error> {
        let (moves, first) = (Arc::new(moves), self.first_deal.get());
        let replay = move |deal: DealNumber| {
            Box::new(Replay(moves.get((deal.get() - first) as usize).cloned().unwrap_or_default().into_iter()))
        };
        let mut against = self.against.iter();
        match self.rules.0 {
            Kind::Solitaire => {
                let alone = Simulation::solitaire().adjust_luck(true).player_by_deal(&self.name, move |n| replay(n));
                self.play(against.try_fold(alone, |all, name| all.built_in(name))?, stop)
            }
            Kind::Table { bots, rounds } => {
                let alone = Simulation::table(bots, rounds.into()).player_by_deal(&self.name, move |n| replay(n));
                self.play(against.try_fold(alone, |all, name| all.built_in(name))?, stop)
            }
        }
    }

    fn play<G: Sync>(&self, simulation: Simulation<G>, stop: &AtomicBool) -> Result<Report, Error> {
        simulation.seed(self.first_deal).games(self.games as u64).run_with(stop, |_, _| Ok(()))
    }
}

/// The same deal and the same moves give the same game, so each move is legal when it is asked for.
struct Replay(vec::IntoIter<ActionNumber>);

impl solitaire::Strategy for Replay {
    fn choose(&mut self, position: &Position, _: &mut Dice) -> Spot {
        self.0.next().and_then(|action| spot_of(action, position.board())).expect("the move was played before")
    }
}

impl table::Strategy for Replay {
    fn bet(&mut self, _: View<'_>, _: &mut Dice) -> Bet {
        let Some(Move::Bet(bet)) = self.0.next().and_then(move_of) else { unreachable!("a bet was played here") };
        bet
    }

    fn action(&mut self, _: View<'_>, _: &mut Dice) -> table::Action {
        if self.0.next().and_then(move_of) == Some(Move::Hit) { table::Action::Hit } else { table::Action::Hold }
    }
}
