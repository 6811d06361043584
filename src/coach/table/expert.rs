//! The expert as a player: the coach's method on the forecast's odds, which is quick enough to simulate.

use rustc_hash::FxHashMap;

use super::forecast::Forecaster;
use super::outcome::{Odds, PerOutcome};
use super::plan;
use super::rivals::Rivals;
use super::solve::{Stakes, Worths, solve};
use super::turn::{Stage, Turn};
use crate::cards::Dice;
use crate::table::{Action, Bet, Move, Position, Strategy, View};

/// With no more cards than this in the deck, each set of them that the mover can leave gets a forecast of its own.
/// With more, one forecast serves the whole turn. Beside low-risk bots, a limit of 0 for bets loses 0.25 chips a round to the
/// full analysis, 4 loses 0.07 and 6 loses 0.06. For actions, 7 is slower and no better.
const FEW_CARDS: usize = 6;

/// A hand that holds on 17 has about this many on average.
const CARDS_IN_A_HAND: f32 = 3.0;

pub(crate) struct Expert;

impl Strategy for Expert {
    fn bet(&mut self, view: View<'_>, _: &mut Dice) -> Bet {
        let position = view.position();
        QuickOdds::of(&position).best_bet(plan::future_worth(&position)).0
    }

    fn action(&mut self, view: View<'_>, _: &mut Dice) -> Action {
        let position = view.position();
        let bet = position.mover().bet().unwrap_or(Bet::MIN);
        let Worths { hit, hold } = QuickOdds::of(&position).worths([bet], plan::future_worth(&position));
        if hit[0] > hold[0] { Action::Hit } else { Action::Hold }
    }
}

/// Every legal move, with the value in chips that the expert plays by.
#[doc(hidden)]
pub fn quick_values(position: &Position) -> Vec<(Move, f64)> {
    let (odds, future_worth) = (QuickOdds::of(position), plan::future_worth(position));
    let Some(bet) = position.mover().bet() else {
        return Bet::all().map(Move::Bet).zip(odds.worths(Bet::ALL, future_worth).hit.0.map(f64::from)).collect();
    };
    let Worths { hit, hold } = odds.worths([bet], future_worth);
    vec![(Move::Hold, hold[0].into()), (Move::Hit, hit[0].into())]
}

/// A turn, with a forecast of the odds at each stage.
pub(crate) struct QuickOdds {
    rivals: Rivals,
    turn: Turn,
    odds: Vec<Odds>,
}

impl QuickOdds {
    pub(crate) fn of(position: &Position) -> Self {
        let (rivals, start) = (Rivals::of(position), Stage::of(position));
        let has_few_cards = start.shoe.deck.len() <= FEW_CARDS;
        // The refill is large, and the card that busts a hand cannot change that hand's result.
        let turn =
            Turn::removing(start, |stage, total| has_few_cards && !stage.shoe.deck.is_empty() && !total.is_bust());
        // Cards that are not removed still bring the end of the deck nearer.
        let drawn = if has_few_cards || start.can_hold() { 0.0 } else { CARDS_IN_A_HAND };

        let forecaster = Forecaster::new(&rivals, rivals.possible_targets(position.mover().bet()));
        let mut forecasts = FxHashMap::default();
        let odds_at = |stage: &Stage| {
            if !stage.can_hold() {
                return Odds::default();
            }
            let forecast = || Box::new(forecaster.forecast(&stage.shoe, stage.shoe.deck.len() as f32 - drawn));
            forecasts.entry(stage.shoe).or_insert_with(forecast).odds(stage.finish())
        };
        let odds = turn.stages.iter().map(odds_at).collect();
        Self { rivals, turn, odds }
    }

    /// The best bet and its worth. Of equal bets it is the lowest.
    pub(crate) fn best_bet(&self, future_worth: PerOutcome) -> (Bet, f32) {
        if self.rivals.target_chances(Bet::MIN) == self.rivals.target_chances(Bet::MAX) {
            // Each way of playing is then worth a straight line in the bet, so the best of them is best at one end.
            return self.best_of([Bet::MIN, Bet::MAX], future_worth);
        }
        self.best_of(Bet::ALL, future_worth)
    }

    fn best_of<const N: usize>(&self, bets: [Bet; N], future_worth: PerOutcome) -> (Bet, f32) {
        let worths = bets.into_iter().zip(self.worths(bets, future_worth).hit.0);
        worths.fold((Bet::MIN, f32::MIN), |best, next| if next.1 > best.1 { next } else { best })
    }

    fn worths<const N: usize>(&self, bets: [Bet; N], future_worth: PerOutcome) -> Worths<N> {
        solve(&self.turn, &self.odds, &Stakes::new(bets, future_worth, |bet| self.rivals.target_chances(bet)))
    }
}
