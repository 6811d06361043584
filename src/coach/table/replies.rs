//! The first seat's odds beside two expert bots, while nobody is top winner.
//!
//! These bots see the first seat's bet and hand before they bet. They may outbid it, or bet just as much and play to
//! win, or lose on purpose. No simple habit comes close to that, so their replies are measured in real rounds.

use super::measurements::{self, MEASURED_BETS, Opponents, Situation};
use super::outcome::{Odds, PerOutcome, PerRole};
use super::outlook::Outlook;
use super::solve::{ActionValues, Stakes, solve_turn};
use super::turn::{TurnGraph, TurnStage};
use crate::table::settlement::Finish;
use crate::table::{Action, Bet, Position, Seat};

/// The first seat's turn, and the situation whose measured replies follow it.
pub(crate) struct MeasuredOdds {
    turn: TurnGraph,
    situation: Situation,
}

impl MeasuredOdds {
    /// The measured odds at `position`, or `None` if no replies were measured for such a position.
    pub(super) fn of(position: &Position) -> Option<Self> {
        let is_expert = |seat| Opponents::like(position, seat) == Opponents::ReplyingExperts;
        if !is_expert(Seat::Bot1) || !is_expert(Seat::Bot2) || position.top_winner().is_some() {
            return None;
        }
        let situation = Situation::of(Seat::ALL.map(|seat| position.player(seat).net_wins()));
        Some(Self { turn: TurnGraph::quick(TurnStage::of(position)), situation })
    }

    /// The values of hitting and of holding now, after this `bet`.
    pub(super) fn action_values(&self, bet: Bet, future_values: PerOutcome) -> ActionValues<1> {
        solve_turn(&self.turn, &self.odds_by_stage(bet), &stakes(bet, future_values))
    }

    /// The outlook if the mover makes this `bet`, and then plays for the highest value.
    pub(super) fn outlook(&self, bet: Bet, future_values: PerOutcome) -> Outlook {
        let odds = self.odds_by_stage(bet);
        let [outlook] = Outlook::of_best_play(&self.turn, &odds, &odds, &stakes(bet, future_values), Action::Hit);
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
        self.turn.stages.iter().map(|stage| by_finish[stage.finish().index()]).collect()
    }
}

/// The stakes of `bet`. Every target has the weight 1, because the measured odds already include its chance.
fn stakes(bet: Bet, future_values: PerOutcome) -> Stakes<1> {
    Stakes::new([bet], future_values, |_| PerRole::from_array([1.0; 3]))
}
