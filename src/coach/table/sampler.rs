//! Choosing which playouts to make for a position, and turning their results into an outlook for each move.

use super::asked_rivals::{self, AskedRivals};
use super::exact::ExactWinChances;
use super::outcome::{PerOutcome, PerRole, Role, RoundOutcome};
use super::outlook::Outlook;
use super::playouts::{HabitRivals, PlayoutBudget, RareStages, SampledOdds, sample_odds};
use super::rivals::Rivals;
use super::solve::Stakes;
use super::turn::{TurnGraph, TurnStage};
use crate::table::{Action, Bet, Position};

/// The usual number of playouts, which gives a chance of winning a standard error of at most 0.0014.
const PLAYOUTS: f32 = 130_000.0;
/// The number of playouts when no sampled chance of winning is listed: the mover's chance is exact, or the move is a
/// bet.
const FEWER_PLAYOUTS: f32 = 50_000.0;
/// The number of playouts when bots must be asked for their moves, which is slow. It gives a standard error of 0.005,
/// apart from the error that comes from reusing the bots' answers.
const PLAYOUTS_WITH_ASKING: f32 = 10_000.0;

/// The mover's turn, with the odds that playouts found for ending it at each stage.
pub(super) struct SampledRound {
    turn: TurnGraph,
    odds: SampledOdds,
    /// The rivals, if they followed habits. The odds are then conditional on the target: the chances for each target
    /// add up to 1. Rivals that were asked made their bets too, so the chances for all targets together add up to 1.
    habit_rivals: Option<Rivals>,
    /// The mover's exact chances of winning, in the positions where they can be computed.
    exact: Option<ExactWinChances>,
}

impl SampledRound {
    /// Builds the graph of the turn at `position`, and makes the playouts.
    pub(super) fn of(position: &Position) -> Self {
        let turn = TurnGraph::exact(TurnStage::of(position));
        let rivals = Rivals::of(position);
        let bet = position.player_to_move().bet();
        let exact = bet.and_then(|bet| ExactWinChances::of(&turn, &rivals, bet));
        // Bots are asked for their replies to one bet. That serves for all bets only if no bet can draw the dealer away
        // from a top winner.
        let one_bet = bet.or(position.top_winner().map(|_| Bet::MIN));
        let (mut odds, habit_rivals) = match one_bet {
            Some(bet) if asked_rivals::must_ask_a_bot(position) => {
                // Each stage raises new questions for the bots, so a playout from each of thousands would take seconds.
                let budget = PlayoutBudget { playouts: PLAYOUTS_WITH_ASKING, rare_stages: RareStages::SharePlayouts };
                (sample_odds(&turn, budget, AskedRivals::new(position, bet)), None)
            }
            _ => {
                let playouts = if exact.is_some() || bet.is_none() { FEWER_PLAYOUTS } else { PLAYOUTS };
                let budget = PlayoutBudget { playouts, rare_stages: RareStages::OnePlayoutEach };
                (sample_odds(&turn, budget, HabitRivals::new(&rivals, bet)), Some(rivals))
            }
        };
        if let Some(exact) = &exact {
            use_exact_win_chances(&mut odds, exact);
        }
        Self { turn, odds, habit_rivals, exact }
    }

    /// The exact chance of winning the round by starting with `first_action` and then playing to win. Returns `None` if
    /// it cannot be computed in this position.
    pub(super) fn exact_win_chance(&self, first_action: Action) -> Option<f64> {
        let exact = self.exact.as_ref()?;
        match first_action {
            Action::Hit => Some(exact.by_hitting),
            Action::Hold => Some(exact.by_holding[self.turn.start_index()]),
        }
    }

    /// The outlook for each of these `bets`, if the mover starts with `first_action` and then plays for the highest
    /// value. If all the `future_values` are zero, that means playing only to win this round.
    pub(super) fn outlooks<const N: usize>(
        &self,
        bets: [Bet; N],
        future_values: PerOutcome,
        first_action: Action,
    ) -> [Outlook; N] {
        let stakes = Stakes::new(bets, future_values, |bet| match &self.habit_rivals {
            Some(rivals) => rivals.target_chances(bet),
            None => PerRole::from_array([1.0; 3]),
        });
        Outlook::of_best_play(&self.turn, &self.odds.for_choosing, &self.odds.for_valuing, &stakes, first_action)
    }
}

/// Corrects the `sampled` odds at every stage so that the mover, as the target, has its `exact` chance of winning. Only
/// the rivals' results are then estimates.
fn use_exact_win_chances(sampled: &mut SampledOdds, exact: &ExactWinChances) {
    for odds_by_stage in [&mut sampled.for_valuing, &mut sampled.for_choosing] {
        for (odds, &win_chance) in odds_by_stage.iter_mut().zip(&exact.by_holding) {
            odds[Role::Mover] = rescale_to_win_chance(&odds[Role::Mover], win_chance as f32);
        }
    }
}

/// Rescales the `sampled` chances of the outcomes so that those in which the mover wins add up to `win_chance`, and the
/// others to the rest.
fn rescale_to_win_chance(sampled: &PerOutcome, win_chance: f32) -> PerOutcome {
    let sampled_win: f32 = sampled.iter().filter(|(outcome, _)| outcome.mover_wins).map(|(_, chance)| chance).sum();
    let sampled_loss: f32 = sampled.iter().filter(|(outcome, _)| !outcome.mover_wins).map(|(_, chance)| chance).sum();
    sampled.map(|outcome, chance| {
        let wanted_sum = if outcome.mover_wins { win_chance } else { 1.0 - win_chance };
        let sampled_sum = if outcome.mover_wins { sampled_win } else { sampled_loss };
        if sampled_sum > 0.0 {
            wanted_sum * (chance / sampled_sum)
        } else {
            // No playout gave the mover this result, so the rivals' results are copied from the playouts that gave the
            // other.
            wanted_sum * sampled[RoundOutcome { mover_wins: !outcome.mover_wins, ..outcome }]
        }
    })
}
