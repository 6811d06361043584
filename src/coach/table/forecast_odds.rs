//! Applying the quick `forecast` to every stage of the mover's turn.

use rustc_hash::FxHashMap;

use super::forecast::RoundForecaster;
use super::outcome::{Odds, PerOutcome, PerRole};
use super::rivals::Rivals;
use super::solve::{ActionValues, Stakes, solve_turn};
use super::turn::{TurnGraph, TurnStage};
use crate::table::{Bet, Position};

/// About how many cards a hand has on average, if it holds on 17.
const MEAN_CARDS_IN_A_HAND: f32 = 3.0;

/// The mover's turn, with roughly calculated odds for ending it at each stage.
pub(crate) struct ForecastOdds {
    pub(super) rivals: Rivals,
    pub(super) turn: TurnGraph,
    /// The odds if the mover holds, indexed by stage.
    pub(super) odds: Vec<Odds>,
}

impl ForecastOdds {
    /// Builds a small graph of the mover's turn at `position`, and forecasts the odds at each of its stages.
    pub(super) fn of(position: &Position) -> Self {
        let rivals = Rivals::of(position);
        let targets = rivals.possible_targets(position.player_to_move().bet());
        Self::for_targets(position, rivals, targets)
    }

    /// Forecasts the odds for each of these `targets`, whether or not the habits of the `rivals` make it possible.
    pub(super) fn for_targets(position: &Position, rivals: Rivals, targets: PerRole<bool>) -> Self {
        let start = TurnStage::of(position);
        let turn = TurnGraph::quick(start);
        // Cards that the graph does not remove still bring the end of the deck nearer.
        let uncounted_cards = if start.has_small_deck() || start.can_hold() { 0.0 } else { MEAN_CARDS_IN_A_HAND };

        let forecaster = RoundForecaster::new(&rivals, targets);
        let mut forecasts_by_shoe = FxHashMap::default();
        let mut odds = Vec::with_capacity(turn.stages.len());
        for stage in &turn.stages {
            if stage.can_hold() {
                let forecast = forecasts_by_shoe.entry(stage.shoe).or_insert_with(|| {
                    Box::new(forecaster.forecast(&stage.shoe, stage.shoe.deck.len() as f32 - uncounted_cards))
                });
                odds.push(forecast.odds(stage.finish()));
            } else {
                odds.push(Odds::default());
            }
        }
        Self { rivals, turn, odds }
    }

    pub(super) fn stakes<const N: usize>(&self, bets: [Bet; N], future_values: PerOutcome) -> Stakes<N> {
        Stakes::new(bets, future_values, |bet| self.rivals.target_chances(bet))
    }

    /// The values of hitting and of holding now, for each of these `bets`.
    pub(super) fn action_values<const N: usize>(&self, bets: [Bet; N], future_values: PerOutcome) -> ActionValues<N> {
        solve_turn(&self.turn, &self.odds, &self.stakes(bets, future_values))
    }
}
