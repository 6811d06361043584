//! The `expert` bot at the table.
//!
//! It solves its turn in the same way as the full analysis, but takes its odds from `forecast` and not from playouts.
//! That is a little less accurate, and quick enough to simulate millions of rounds.

use rustc_hash::FxHashMap;

use super::forecast::RoundForecaster;
use super::outcome::{Odds, PerOutcome};
use super::plan;
use super::rivals::Rivals;
use super::solve::{ActionValues, Stakes, solve_turn};
use super::turn::{TurnGraph, TurnStage};
use crate::cards::Dice;
use crate::table::{Action, Bet, Move, Position, Strategy, View};

/// In a deck of this many cards or fewer, each set of cards that the mover can leave gets its own forecast. In a larger
/// deck, one forecast serves the whole turn.
///
/// Beside low-risk bots, bets lose 0.25 chips a round to the full analysis with a limit of 0, 0.07 with 4, and 0.06
/// with 6. For actions, 7 is slower and no better.
const MAX_SMALL_DECK: usize = 6;

/// About how many cards a hand has on average, if it holds on 17.
const MEAN_CARDS_IN_A_HAND: f32 = 3.0;

/// The strategy of the `expert` bot at the table.
pub(super) struct TableExpert;

impl Strategy for TableExpert {
    /// Chooses the bet with the highest value by the quick odds, counting both this round and later ones.
    fn bet(&mut self, view: View<'_>, _: &mut Dice) -> Bet {
        let position = view.position();
        QuickOdds::of(&position).best_bet(plan::future_values(&position)).bet
    }

    /// Hits if that has a higher value than holding by the quick odds, counting both this round and later ones.
    fn action(&mut self, view: View<'_>, _: &mut Dice) -> Action {
        let position = view.position();
        let bet = position.player_to_move().bet().unwrap_or(Bet::MIN);
        let ActionValues { hit, hold } = QuickOdds::of(&position).action_values([bet], plan::future_values(&position));
        if hit[0] > hold[0] { Action::Hit } else { Action::Hold }
    }
}

/// Every legal move, with the value in chips that the `expert` bot gives it. This is quicker and rougher than an
/// analysis.
#[doc(hidden)]
pub fn quick_values(position: &Position) -> Vec<(Move, f64)> {
    let odds = QuickOdds::of(position);
    let future_values = plan::future_values(position);
    match position.player_to_move().bet() {
        None => Bet::all().map(Move::Bet).zip(odds.bet_values(Bet::ALL, future_values).map(f64::from)).collect(),
        Some(bet) => {
            let ActionValues { hit, hold } = odds.action_values([bet], future_values);
            vec![(Move::Hold, hold[0].into()), (Move::Hit, hit[0].into())]
        }
    }
}

/// A bet and its value in chips.
pub(crate) struct ValuedBet {
    bet: Bet,
    pub(crate) value: f32,
}

/// The mover's turn, with roughly calculated odds for ending it at each stage.
pub(crate) struct QuickOdds {
    rivals: Rivals,
    turn: TurnGraph,
    /// The odds if the mover holds, indexed by stage.
    odds: Vec<Odds>,
}

impl QuickOdds {
    /// Builds a small graph of the mover's turn at `position`, and forecasts the odds at each of its stages.
    pub(crate) fn of(position: &Position) -> Self {
        let rivals = Rivals::of(position);
        let start = TurnStage::of(position);
        let is_small_deck = start.shoe.deck.len() <= MAX_SMALL_DECK;
        // Drawn cards are removed only from a small deck, and never from the refill, which is large. A card that busts
        // the hand is not removed either, because it cannot change that hand's result.
        let turn =
            TurnGraph::build(start, |stage, total| is_small_deck && !stage.shoe.deck.is_empty() && !total.is_bust());
        // Cards that the graph does not remove still bring the end of the deck nearer.
        let uncounted_cards = if is_small_deck || start.can_hold() { 0.0 } else { MEAN_CARDS_IN_A_HAND };

        let forecaster = RoundForecaster::new(&rivals, rivals.possible_targets(position.player_to_move().bet()));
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

    /// The bet with the highest value. Of equal bets, the lowest is chosen.
    pub(crate) fn best_bet(&self, future_values: PerOutcome) -> ValuedBet {
        if self.rivals.target_chances(Bet::MIN) == self.rivals.target_chances(Bet::MAX) {
            // The bet does not affect the target, so the value of any one way of playing is a linear function of the
            // bet. The highest value is therefore at the lowest or the highest bet.
            return self.best_bet_among([Bet::MIN, Bet::MAX], future_values);
        }
        self.best_bet_among(Bet::ALL, future_values)
    }

    /// The one of these `bets` with the highest value. Of equal bets, the first is chosen.
    fn best_bet_among<const N: usize>(&self, bets: [Bet; N], future_values: PerOutcome) -> ValuedBet {
        let mut best = ValuedBet { bet: Bet::MIN, value: f32::MIN };
        for (bet, value) in bets.into_iter().zip(self.bet_values(bets, future_values)) {
            if value > best.value {
                best = ValuedBet { bet, value };
            }
        }
        best
    }

    /// The value in chips of each of these `bets`, with the best play afterwards.
    fn bet_values<const N: usize>(&self, bets: [Bet; N], future_values: PerOutcome) -> [f32; N] {
        // After a bet the mover is dealt a card, which the turn's graph counts as a hit.
        self.action_values(bets, future_values).hit.0
    }

    /// The values of hitting and of holding now, for each of these `bets`.
    fn action_values<const N: usize>(&self, bets: [Bet; N], future_values: PerOutcome) -> ActionValues<N> {
        let stakes = Stakes::new(bets, future_values, |bet| self.rivals.target_chances(bet));
        solve_turn(&self.turn, &self.odds, &stakes)
    }
}
