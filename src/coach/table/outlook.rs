//! How a round is likely to go after a move.
//!
//! An outlook averages the odds over all the stages at which the turn may end, and over the dealer's possible targets.
//! A move's value is computed from its outlook, and so are the reasons that advice gives for the move.

use enum_map::EnumMap;
use multiversion::multiversion;

use super::lanes::Lanes;
use super::outcome::{Odds, PerOutcome, PerRole, Role, RoundOutcome, expected_value};
use super::solve::{Stakes, ending_chances};
use super::turn::TurnGraph;
use crate::table::{Action, Bet};

/// The chances of what may happen in the rest of the round, after one move of the mover's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Outlook {
    pub(super) outcome_chances: PerOutcome,
    /// Each player's chance of being the dealer's target in this round.
    pub(super) target_chances: PerRole<f32>,
}

impl Outlook {
    /// One outlook for each bet of `stakes`, if the mover starts with `first_action` and then plays for the highest
    /// value. The mover chooses by the odds `for_choosing`, and the outlook is made from `odds`. Both are indexed by
    /// stage.
    pub(super) fn of_best_play<const N: usize>(
        turn: &TurnGraph,
        for_choosing: &[Odds],
        odds: &[Odds],
        stakes: &Stakes<N>,
        first_action: Action,
    ) -> [Self; N] {
        let ending_chances = &ending_chances(turn, for_choosing, stakes, first_action);
        let mut outlooks = [Self::default(); N];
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

    /// The mover's chance of winning the round.
    pub(crate) fn win_chance(&self) -> f64 {
        self.win_chance_of(Role::Mover)
    }

    /// The average of the two rivals' chances of winning the round.
    pub(crate) fn mean_rival_win_chance(&self) -> f64 {
        (self.win_chance_of(Role::FirstRival) + self.win_chance_of(Role::SecondRival)) / 2.0
    }

    fn win_chance_of(&self, role: Role) -> f64 {
        let wins = self.outcome_chances.iter().filter(|(outcome, _)| outcome.is_won_by(role));
        f64::from(wins.map(|(_, chance)| chance).sum::<f32>()).clamp(0.0, 1.0)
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
