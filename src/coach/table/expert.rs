//! The `expert` bot at the table.
//!
//! It solves its turn in the same way as the full analysis, but takes its odds from `forecast` or `replies` and not
//! from playouts. That is a little less accurate, and quick enough to simulate millions of rounds.

use super::forecast_odds::ForecastOdds;
use super::measurements::MEASURED_BETS;
use super::outcome::PerOutcome;
use super::plan;
use super::replies::MeasuredOdds;
use super::solve::ActionValues;
use crate::cards::Dice;
use crate::table::{Action, Bet, Move, Position, Strategy, View};

/// The strategy of the `expert` bot at the table.
pub(super) struct TableExpert;

impl Strategy for TableExpert {
    /// Chooses the bet with the highest value by the quick odds, counting both this round and later ones.
    fn bet(&mut self, view: View<'_>, _: &mut Dice) -> Bet {
        let position = view.position();
        QuickOdds::of(&position).best_bet(plan::future_values(&position))
    }

    /// Hits if that has a higher value than holding by the quick odds, counting both this round and later ones.
    fn action(&mut self, view: View<'_>, _: &mut Dice) -> Action {
        let position = view.position();
        let bet = position.player_to_move().bet().unwrap_or(Bet::MIN);
        let ActionValues { hit, hold } = QuickOdds::of(&position).action_values(bet, plan::future_values(&position));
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
            let ActionValues { hit, hold } = odds.action_values(bet, future_values);
            vec![(Move::Hold, hold[0].into()), (Move::Hit, hit[0].into())]
        }
    }
}

/// The odds of the mover's turn, found without playouts.
pub(crate) enum QuickOdds {
    Forecast(ForecastOdds),
    Measured(MeasuredOdds),
}

impl QuickOdds {
    /// The measured odds if `position` has any, and otherwise a forecast.
    pub(crate) fn of(position: &Position) -> Self {
        MeasuredOdds::of(position).map_or_else(|| Self::by_forecast(position), Self::Measured)
    }

    /// The odds if every rival who has still to play follows a habit.
    pub(crate) fn by_forecast(position: &Position) -> Self {
        Self::Forecast(ForecastOdds::of(position))
    }

    /// The results of the best bet and the best play after it, for a player who has these `future_values`.
    #[cfg(any(test, feature = "lab"))]
    pub(crate) fn best_style(&self, future_values: PerOutcome) -> super::measurements::Style {
        let bet = self.best_bet(future_values);
        let outlook = match self {
            Self::Forecast(forecast) => {
                let ForecastOdds { turn, odds, .. } = forecast;
                super::outlook::Outlook::of_best_play(
                    turn,
                    odds,
                    odds,
                    &forecast.stakes([bet], future_values),
                    Action::Hit,
                )[0]
            }
            Self::Measured(measured) => measured.outlook(bet, future_values),
        };
        super::measurements::Style { chips: outlook.expected_chips(bet) as f32, chances: outlook.outcome_chances }
    }

    /// The bet with the highest value. Of equal bets, the lowest is chosen.
    fn best_bet(&self, future_values: PerOutcome) -> Bet {
        match self {
            // If the bet does not affect the target, the value of any one way of playing is a linear function of the
            // bet. The highest value is then at the lowest or the highest bet.
            Self::Forecast(odds) if odds.rivals.target_chances(Bet::MIN) == odds.rivals.target_chances(Bet::MAX) => {
                self.best_bet_among([Bet::MIN, Bet::MAX], future_values)
            }
            Self::Forecast(_) => self.best_bet_among(Bet::ALL, future_values),
            Self::Measured(_) => {
                self.best_bet_among(MEASURED_BETS.map(|chips| Bet::clamped(chips.into())), future_values)
            }
        }
    }

    /// The one of these `bets` with the highest value. Of equal bets, the first is chosen.
    fn best_bet_among<const N: usize>(&self, bets: [Bet; N], future_values: PerOutcome) -> Bet {
        let values = self.bet_values(bets, future_values);
        let best = (0..N).fold(0, |best, next| if values[next] > values[best] { next } else { best });
        bets[best]
    }

    /// The value in chips of each of these `bets`, with the best play afterwards.
    fn bet_values<const N: usize>(&self, bets: [Bet; N], future_values: PerOutcome) -> [f32; N] {
        // After a bet the mover is dealt a card, which the turn's graph counts as a hit.
        match self {
            Self::Forecast(odds) => odds.action_values(bets, future_values).hit.0,
            Self::Measured(odds) => bets.map(|bet| odds.action_values(bet, future_values).hit[0]),
        }
    }

    /// The values of hitting and of holding now, after this `bet`.
    fn action_values(&self, bet: Bet, future_values: PerOutcome) -> ActionValues<1> {
        match self {
            Self::Forecast(odds) => odds.action_values([bet], future_values),
            Self::Measured(odds) => odds.action_values(bet, future_values),
        }
    }
}
