//! The best way through a turn, found by working back from its ends.

use multiversion::multiversion;

use super::lanes::Lanes;
use super::outcome::{Odds, PerOutcome, PerRole, Role, expected};
use super::turn::Turn;
use crate::table::{Action, Bet};

/// What a turn is played for, at each of `N` bets.
pub(super) struct Stakes<const N: usize> {
    /// What is won or lost in this round.
    chips: Lanes<N>,
    /// What each outcome is worth in the rounds after it.
    future_worth: PerOutcome,
    /// How much each target's [`Odds`] count: as a rule, the chance that the dealer hunts that player.
    pub(super) targets: PerRole<Lanes<N>>,
}

impl<const N: usize> Stakes<N> {
    pub(super) fn new(bets: [Bet; N], future_worth: PerOutcome, targets: impl Fn(Bet) -> PerRole<f32>) -> Self {
        let by_bet = bets.map(targets);
        Self {
            chips: Lanes(bets.map(|bet| bet.chips().into())),
            future_worth,
            targets: PerRole::from_fn(|role| Lanes(by_bet.map(|chances| chances[role]))),
        }
    }

    /// Adds to `worth` what it is worth to end the turn with these odds.
    #[inline(always)]
    fn add_worth(&self, odds: &Odds, worth: &mut Lanes<N>) {
        let gain_per_chip = PerOutcome::from_fn(|outcome| outcome.gain(Role::Mover).into());
        for (chances, weight) in odds.values().zip(self.targets.values()) {
            let (per_chip, later) = (expected(chances, &gain_per_chip), expected(chances, &self.future_worth));
            for lane in 0..N {
                worth.0[lane] += weight[lane] * (self.chips[lane] * per_chip + later);
            }
        }
    }
}

/// What the two actions are worth at a stage, with the best play after them. Before the second card, to hit is to be dealt to.
#[derive(Clone, Copy)]
pub(super) struct Worths<const N: usize> {
    pub(super) hit: Lanes<N>,
    pub(super) hold: Lanes<N>,
}

impl<const N: usize> Worths<N> {
    /// 1 in the lanes where it is better to hit, and 0 in the others.
    pub(super) fn hits(&self) -> Lanes<N> {
        self.hit.combine(self.hold, |hit, hold| f32::from(hit > hold))
    }
}

/// The worths at the start of the turn. `odds` has an entry for each stage.
pub(super) fn solve<const N: usize>(turn: &Turn, odds: &[Odds], stakes: &Stakes<N>) -> Worths<N> {
    work_back(turn, odds, stakes, |_| ())
}

/// The chance that the turn ends at each stage, if it starts with `first` and goes on in the best way.
pub(super) fn endings<const N: usize>(turn: &Turn, odds: &[Odds], stakes: &Stakes<N>, first: Action) -> Vec<Lanes<N>> {
    let mut hits = Vec::with_capacity(turn.stages.len());
    work_back(turn, odds, stakes, |worths| hits.push(worths.hits()));
    hits[turn.start()] = Lanes::all(f32::from(first == Action::Hit));
    work_forward(turn, &hits)
}

/// From the start on, each stage passes on the share of its chance that `hits`, and keeps the rest.
#[multiversion(targets("x86_64+avx2"))]
fn work_forward<const N: usize>(turn: &Turn, hits: &[Lanes<N>]) -> Vec<Lanes<N>> {
    let mut chances = vec![Lanes::ZERO; turn.stages.len()];
    chances[turn.start()] = Lanes::all(1.0);
    for (stage, draws) in turn.draws.iter().enumerate().rev() {
        if draws.is_empty() {
            continue;
        }
        let passed_on = chances[stage] * hits[stage];
        chances[stage] = chances[stage] - passed_on;
        for draw in draws {
            chances[draw.leads_to as usize].add_times(&passed_on, draw.chance);
        }
    }
    chances
}

/// Shows `observe` the worths at each stage in turn, and returns the last.
/// There is no fused multiply-add here, so every processor gets the same bits.
#[multiversion(targets("x86_64+avx2"))]
fn work_back<const N: usize, F: FnMut(&Worths<N>)>(
    turn: &Turn,
    odds: &[Odds],
    stakes: &Stakes<N>,
    mut observe: F,
) -> Worths<N> {
    let mut best = vec![Lanes::ZERO; turn.stages.len()];
    let mut worths = Worths { hit: Lanes::ZERO, hold: Lanes::ZERO };
    for (number, stage) in turn.stages.iter().enumerate() {
        let start_from = |is_possible| if is_possible { 0.0 } else { f32::MIN };
        worths.hit.0.fill(start_from(stage.can_hit()));
        for draw in &turn.draws[number] {
            worths.hit.add_times(&best[draw.leads_to as usize], draw.chance);
        }
        worths.hold.0.fill(start_from(stage.can_hold()));
        if stage.can_hold() {
            stakes.add_worth(&odds[number], &mut worths.hold);
        }
        observe(&worths);
        for (best, (&hit, &hold)) in best[number].0.iter_mut().zip(worths.hit.0.iter().zip(&worths.hold.0)) {
            *best = if hit > hold { hit } else { hold };
        }
    }
    worths
}
