//! The first seat's odds beside two expert bots, while nobody is top winner.
//!
//! These bots see the first seat's bet and hand before they bet. They may outbid it, or bet just as much and play to
//! win, or lose on purpose. No simple habit comes close to that, so their replies are measured in real rounds.
//! Those are rounds from all kinds of deck, so a forecast then corrects the odds for the cards that are really left.

use super::forecast::RoundForecaster;
use super::forecast_odds::ForecastOdds;
use super::measurements::{self, MEASURED_BETS, Opponents, Situation};
use super::outcome::{Odds, PerOutcome, PerRole};
use super::outlook::Outlook;
use super::rivals::Rivals;
use super::shoe::{Pile, Shoe};
use super::solve::{ActionValues, Stakes, solve_turn};
use crate::cards::Unseen;
use crate::table::settlement::Finish;
use crate::table::{Action, Bet, Position, Seat};

/// A forecast chance of winning is kept at least this far from 0 and from 1, so that it can be divided by.
const MIN_CHANCE: f32 = 0.001;

/// The first seat's turn, and the situation whose measured replies follow it.
pub(crate) struct MeasuredOdds {
    forecast: ForecastOdds,
    /// How many times better the mover's odds of winning are with this deck than with a full one, indexed by stage and
    /// then by the dealer's target.
    deck_factors: Vec<PerRole<f32>>,
    situation: Situation,
}

impl MeasuredOdds {
    /// The measured odds at `position`, or `None` if no replies were measured for such a position.
    pub(super) fn of(position: &Position) -> Option<Self> {
        let is_expert = |seat| Opponents::like(position, seat) == Opponents::ReplyingExperts;
        if !is_expert(Seat::Bot1) || !is_expert(Seat::Bot2) || position.top_winner().is_some() {
            return None;
        }
        let all_targets = PerRole::from_array([true; 3]);
        let forecast = ForecastOdds::for_targets(position, Rivals::of(position), all_targets);
        let full_shoe = Shoe { deck: Unseen::FULL_DECK.into(), refill: Pile::default() };
        let usual =
            RoundForecaster::new(&forecast.rivals, all_targets).forecast(&full_shoe, full_shoe.deck.len() as f32);
        let usual_odds = Finish::ALL.map(|finish| usual.odds(finish));
        let stages = forecast.turn.stages.iter().zip(&forecast.odds);
        let deck_factors = stages.map(|(stage, odds)| {
            let usual = &usual_odds[stage.finish().index()];
            PerRole::from_fn(|target| wins_per_loss(&odds[target]) / wins_per_loss(&usual[target]))
        });
        Some(Self { deck_factors: deck_factors.collect(), forecast, situation: Situation::of(position.net_wins()) })
    }

    /// The values of hitting and of holding now, after this `bet`.
    pub(super) fn action_values(&self, bet: Bet, future_values: PerOutcome) -> ActionValues<1> {
        solve_turn(&self.forecast.turn, &self.odds_by_stage(bet), &stakes(bet, future_values))
    }

    /// The outlook if the mover makes this `bet`, and then plays for the highest value.
    pub(super) fn outlook(&self, bet: Bet, future_values: PerOutcome) -> Outlook {
        let odds = self.odds_by_stage(bet);
        let [outlook] =
            Outlook::of_best_play(&self.forecast.turn, &odds, &odds, &stakes(bet, future_values), Action::Hit);
        outlook
    }

    /// The odds if the turn ends at each stage. For a bet between two measured bets, they are interpolated.
    fn odds_by_stage(&self, bet: Bet) -> Vec<Odds> {
        let upper = MEASURED_BETS.partition_point(|&measured| measured < bet.chips()).max(1);
        let lower = upper - 1;
        let upper_weight =
            f32::from(bet.chips() - MEASURED_BETS[lower]) / f32::from(MEASURED_BETS[upper] - MEASURED_BETS[lower]);
        let by_finish = Finish::ALL.map(|finish| {
            let above = measurements::replies(self.situation, upper, finish);
            measurements::replies(self.situation, lower, finish).map(|target, chances| {
                chances.map(|outcome, below| below + upper_weight * (above[target][outcome] - below))
            })
        });
        let stages = self.forecast.turn.stages.iter().zip(&self.deck_factors);
        let corrected = stages.map(|(stage, factors)| {
            by_finish[stage.finish().index()].map(|target, chances| with_wins_scaled(chances, factors[target]))
        });
        corrected.collect()
    }
}

/// The mover's chance of winning, divided by its chance of losing.
fn wins_per_loss(chances: &PerOutcome) -> f32 {
    let wins: f32 = chances.iter().filter(|(outcome, _)| outcome.mover_wins).map(|(_, chance)| chance).sum();
    let wins = wins.clamp(MIN_CHANCE, 1.0 - MIN_CHANCE);
    wins / (1.0 - wins)
}

/// Makes the outcomes in which the mover wins `factor` times as likely compared with the others. The sum of the
/// `chances` stays the same.
fn with_wins_scaled(chances: PerOutcome, factor: f32) -> PerOutcome {
    let scaled = chances.map(|outcome, chance| if outcome.mover_wins { chance * factor } else { chance });
    let back_to_sum = chances.values().sum::<f32>() / scaled.values().sum::<f32>().max(f32::MIN_POSITIVE);
    scaled.map(|_, chance| chance * back_to_sum)
}

/// The stakes of `bet`. Every target has the weight 1, because the measured odds already include its chance.
fn stakes(bet: Bet, future_values: PerOutcome) -> Stakes<1> {
    Stakes::new([bet], future_values, |_| PerRole::from_array([1.0; 3]))
}
