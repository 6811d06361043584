//! Finding the best way to play a turn, by dynamic programming over its graph.
//!
//! The value of holding at a stage follows from the odds there. The value of hitting is the average, over the next
//! card, of the better action's value at the next stage. So the stages are solved from the end of the turn back to its
//! start.
//!
//! The best action can depend on the bet, so `N` bets are solved at once, one in each lane.

use multiversion::multiversion;

use super::lanes::Lanes;
use super::outcome::{Odds, PerOutcome, PerRole, Role, expected_value};
use super::turn::TurnGraph;
use crate::table::{Action, Bet};

/// The value of an action that is not allowed. It is so low that the action is never chosen.
const NOT_ALLOWED: f32 = f32::MIN;

/// What the mover can win or lose by a turn, for each of `N` bets.
pub(super) struct Stakes<const N: usize> {
    /// The size of each bet.
    chips: Lanes<N>,
    /// What each outcome is worth in later rounds.
    future_values: PerOutcome,
    /// How much the [`Odds`] for each target count at each bet. Usually this is the chance of that target.
    pub(super) target_weights: PerRole<Lanes<N>>,
}

impl<const N: usize> Stakes<N> {
    /// The stakes for these `bets`, one in each lane. `target_weights` says how much each target's odds count at a bet.
    pub(super) fn new(bets: [Bet; N], future_values: PerOutcome, target_weights: impl Fn(Bet) -> PerRole<f32>) -> Self {
        let weights_by_bet = bets.map(target_weights);
        Self {
            chips: Lanes(bets.map(|bet| bet.chips().into())),
            future_values,
            target_weights: PerRole::from_fn(|role| Lanes(weights_by_bet.map(|weights| weights[role]))),
        }
    }

    /// Adds to `values`, for each bet, the expected chips from ending the turn with these `odds`. That is the result of
    /// this round plus its effect on later rounds.
    #[inline(always)]
    fn add_value_of_holding(&self, odds: &Odds, values: &mut Lanes<N>) {
        let gain_by_outcome = PerOutcome::from_fn(|outcome| outcome.gain(Role::Mover).into());
        for (chances, weight) in odds.values().zip(self.target_weights.values()) {
            let gain_per_chip = expected_value(chances, &gain_by_outcome);
            let future_value = expected_value(chances, &self.future_values);
            for lane in 0..N {
                values.0[lane] += weight[lane] * (self.chips[lane] * gain_per_chip + future_value);
            }
        }
    }
}

/// The value in chips of each action at one stage, for each of `N` bets, with the best play afterwards.
#[derive(Clone, Copy)]
pub(super) struct ActionValues<const N: usize> {
    /// The value of taking a card. Being dealt one of the first two cards also counts as a hit.
    pub(super) hit: Lanes<N>,
    pub(super) hold: Lanes<N>,
}

impl<const N: usize> ActionValues<N> {
    /// Returns 1 in the lanes where hitting is better than holding, and 0 in the others.
    fn hit_is_better(&self) -> Lanes<N> {
        self.hit.combine(self.hold, |hit, hold| f32::from(hit > hold))
    }
}

/// The values of hitting and of holding at the start of the turn. `odds` is indexed by stage.
pub(super) fn solve_turn<const N: usize>(turn: &TurnGraph, odds: &[Odds], stakes: &Stakes<N>) -> ActionValues<N> {
    solve_backwards(turn, odds, stakes, |_| ())
}

/// The chance that the turn ends at each stage, if the mover starts with `first_action` and then plays in the best way.
/// Both `odds` and the result are indexed by stage.
pub(super) fn ending_chances<const N: usize>(
    turn: &TurnGraph,
    odds: &[Odds],
    stakes: &Stakes<N>,
    first_action: Action,
) -> Vec<Lanes<N>> {
    let mut hits = Vec::with_capacity(turn.stages.len());
    solve_backwards(turn, odds, stakes, |values| hits.push(values.hit_is_better()));
    hits[turn.start_index()] = Lanes::all(f32::from(first_action == Action::Hit));
    ending_chances_for_hits(turn, &hits)
}

/// The chance that the turn ends at each stage, for a player who hits where `hits` is 1 and holds where it is 0. Both
/// `hits` and the result are indexed by stage.
#[multiversion(targets("x86_64+avx2"))]
fn ending_chances_for_hits<const N: usize>(turn: &TurnGraph, hits: &[Lanes<N>]) -> Vec<Lanes<N>> {
    let mut chances = vec![Lanes::ZERO; turn.stages.len()];
    chances[turn.start_index()] = Lanes::all(1.0);
    // From the start onwards, a stage where the player hits passes its chance on to the stages that follow it.
    for (stage, draws) in turn.draws.iter().enumerate().rev() {
        if draws.is_empty() {
            continue;
        }
        let passed_on = chances[stage] * hits[stage];
        chances[stage] = chances[stage] - passed_on;
        for draw in draws {
            chances[draw.next_stage as usize].add_scaled(&passed_on, draw.chance);
        }
    }
    chances
}

/// Computes the values of hitting and of holding at every stage, from the end of the turn back to its start, and
/// returns those at the start. `observe` is given each stage's values, in the order of the stages' indices.
///
/// Fused multiply-add is not used, so that every processor gets exactly the same result.
#[multiversion(targets("x86_64+avx2"))]
fn solve_backwards<const N: usize, F: FnMut(&ActionValues<N>)>(
    turn: &TurnGraph,
    odds: &[Odds],
    stakes: &Stakes<N>,
    mut observe: F,
) -> ActionValues<N> {
    // The value of the better action, indexed by stage.
    let mut best = vec![Lanes::ZERO; turn.stages.len()];
    let mut values = ActionValues { hit: Lanes::ZERO, hold: Lanes::ZERO };
    for (index, stage) in turn.stages.iter().enumerate() {
        values.hit.0.fill(if stage.can_hit() { 0.0 } else { NOT_ALLOWED });
        for draw in &turn.draws[index] {
            values.hit.add_scaled(&best[draw.next_stage as usize], draw.chance);
        }
        values.hold.0.fill(if stage.can_hold() { 0.0 } else { NOT_ALLOWED });
        if stage.can_hold() {
            stakes.add_value_of_holding(&odds[index], &mut values.hold);
        }
        observe(&values);
        for (best, (&hit, &hold)) in best[index].0.iter_mut().zip(values.hit.0.iter().zip(&values.hold.0)) {
            *best = if hit > hold { hit } else { hold };
        }
    }
    values
}
