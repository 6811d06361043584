//! How a round is likely to go after a move.
//!
//! An outlook averages the odds over all the stages at which the turn may end, and over the dealer's possible targets.
//! A move's value is computed from its outlook, and so are the reasons that advice gives for the move.

use enum_map::EnumMap;
use multiversion::multiversion;

use super::lanes::Lanes;
use super::outcome::{Odds, PerOutcome, PerRole, Role, RoundOutcome, expected_value};
use super::solve::Stakes;
use super::turn::TurnGraph;
use crate::table::{Bet, Position, Seat, dealer};

/// The lowest total that counts as a good hand.
const MIN_GOOD_TOTAL: u8 = 17;

/// The chances of what may happen in the rest of the round, after one move of the mover's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Outlook {
    outcome_chances: PerOutcome,
    /// Each player's chance of being the dealer's target in this round.
    pub(super) target_chances: PerRole<f32>,
    /// The chance that the mover ends the turn by choosing to hold, and not by reaching 21 or going bust.
    pub(crate) hold_chance: f32,
    /// The chance that the mover chooses to hold on a total of [`MIN_GOOD_TOTAL`] or more.
    pub(crate) good_hold_chance: f32,
}

impl Outlook {
    /// Builds one outlook for each bet of `stakes`, from the chance that the turn ends at each stage and the odds from
    /// there. `ending_chances` and `odds` are indexed by stage.
    pub(super) fn for_each_bet<const N: usize>(
        turn: &TurnGraph,
        ending_chances: &[Lanes<N>],
        odds: &[Odds],
        stakes: &Stakes<N>,
    ) -> [Self; N] {
        let chance_of_holding_from = |min_total: u8| {
            let stages = turn.stages.iter().zip(ending_chances);
            let by_choice = stages.filter(|(stage, _)| stage.can_hit() && stage.total.value() >= min_total);
            by_choice.fold(Lanes::ZERO, |sum, (_, &chances)| sum + chances)
        };
        let any_hold = chance_of_holding_from(0);
        let good_hold = chance_of_holding_from(MIN_GOOD_TOTAL);
        let mut outlooks = std::array::from_fn(|bet| Self {
            hold_chance: any_hold[bet],
            good_hold_chance: good_hold[bet],
            ..Self::default()
        });
        for (target, &weights) in &stakes.target_weights {
            if weights == Lanes::ZERO {
                continue;
            }
            for (outcome, chances) in average_over_endings(ending_chances, odds, target) {
                for (outlook, chance) in outlooks.iter_mut().zip((chances * weights).0) {
                    outlook.outcome_chances[outcome] += chance;
                    outlook.target_chances[target] += chance;
                }
            }
        }
        outlooks
    }

    /// Adds each chance of `other`, times `weight`, to this outlook. This builds a weighted average of several
    /// outlooks.
    pub(super) fn add_scaled(&mut self, other: &Self, weight: f32) {
        for (outcome, chance) in &mut self.outcome_chances {
            *chance += weight * other.outcome_chances[outcome];
        }
        for (role, chance) in &mut self.target_chances {
            *chance += weight * other.target_chances[role];
        }
        self.hold_chance += weight * other.hold_chance;
        self.good_hold_chance += weight * other.good_hold_chance;
    }

    /// Estimates what share of the sampling noise in two outlooks is independent, from 0 (they rest on the same
    /// playouts, so their errors cancel) to 1 (they rest on different ones).
    pub(super) fn independent_noise_share(&self, other: &Self) -> f64 {
        // Turns that end at different stages use different playouts.
        let ending_gap =
            (self.hold_chance - other.hold_chance).abs() + (self.good_hold_chance - other.good_hold_chance).abs();
        // Every playout is tried against each target, so a different target only changes the weights and counts for
        // less.
        let target_gap = self.chance_of_being_target() - other.chance_of_being_target();
        (target_gap.powi(2) + f64::from(ending_gap)).min(1.0)
    }

    /// The mover's chance of winning the round.
    pub(crate) fn win_chance(&self) -> f64 {
        self.chance_that(|outcome| outcome.mover_wins)
    }

    /// The mover's chance of being the dealer's target in this round.
    pub(crate) fn chance_of_being_target(&self) -> f64 {
        self.target_chances[Role::Mover].into()
    }

    /// The chips that the mover expects to win with `bet` in this round. A negative number is a loss.
    pub(crate) fn expected_chips(&self, bet: Bet) -> f64 {
        f64::from(bet.chips()) * (2.0 * self.win_chance() - 1.0)
    }

    /// The chips that the mover expects to win with `bet` in this round, plus the expected effect on later rounds.
    pub(super) fn value(&self, bet: Bet, future_values: &PerOutcome) -> f64 {
        self.expected_chips(bet) + f64::from(expected_value(&self.outcome_chances, future_values))
    }

    /// The variance of one playout's value, which is the `chips` won or lost plus the outcome's value in later rounds.
    pub(super) fn variance(&self, chips: f32, future_values: &PerOutcome) -> f64 {
        let values = future_values.map(|outcome, future| chips * f32::from(outcome.gain(Role::Mover)) + future);
        let mean = expected_value(&self.outcome_chances, &values);
        expected_value(&self.outcome_chances, &values.map(|_, value| (value - mean).powi(2))).into()
    }

    /// The average of the two rivals' chances of winning the round.
    pub(crate) fn mean_rival_win_chance(&self) -> f64 {
        let chances = Role::RIVALS.into_iter().map(|rival| self.chance_that(|outcome| outcome.is_won_by(rival)));
        chances.sum::<f64>() / 2.0
    }

    /// The chance that the next round starts with a top winner, in a seat for which `is_wanted` returns true.
    pub(crate) fn next_top_winner_chance(&self, position: &Position, is_wanted: impl Fn(Seat) -> bool) -> f64 {
        self.chance_that(|outcome| {
            let mut net_wins = [0; 3];
            for (role, seat) in Role::seats(position.seat()) {
                net_wins[seat.index()] = position.player(seat).net_wins().saturating_add(outcome.gain(role).into());
            }
            dealer::top_winner(net_wins).is_some_and(&is_wanted)
        })
    }

    /// The chance that the round's outcome is one for which `condition` returns true.
    fn chance_that(&self, condition: impl Fn(RoundOutcome) -> bool) -> f64 {
        let one_if_true = PerOutcome::from_fn(|outcome| condition(outcome).into());
        f64::from(expected_value(&self.outcome_chances, &one_if_true)).clamp(0.0, 1.0)
    }
}

/// The chance of each outcome when the dealer has this `target`, averaged over the stages at which the turn may end.
/// `ending_chances` and `odds` are indexed by stage, and there is one lane for each bet.
#[multiversion(targets("x86_64+avx2"))]
fn average_over_endings<const N: usize>(
    ending_chances: &[Lanes<N>],
    odds: &[Odds],
    target: Role,
) -> EnumMap<RoundOutcome, Lanes<N>> {
    let mut sums = EnumMap::<_, Lanes<N>>::default();
    for (ends_here, odds) in ending_chances.iter().zip(odds) {
        for (sum, &chance) in sums.values_mut().zip(odds[target].values()) {
            if chance > 0.0 {
                sum.add_scaled(ends_here, chance);
            }
        }
    }
    sums
}
