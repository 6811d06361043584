//! How a round is likely to go after a move. A move's value, and the reasons for it, are read from that.

use multiversion::multiversion;

use super::lanes::Lanes;
use super::outcome::{Odds, Outcome, PerOutcome, PerRole, Role, expected};
use super::solve::Stakes;
use super::turn::Turn;
use crate::table::{Bet, Position, Seat, dealer};

const GOOD_HAND: u8 = 17;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Outlook {
    outcomes: PerOutcome,
    /// Each player's chance of being this round's target.
    pub(super) targets: PerRole<f32>,
    /// The chance that the turn ends by choice, and not on 21 or a bust.
    pub(crate) holds: f32,
    /// The part of that in which the hand is [`GOOD_HAND`] or more.
    pub(crate) holds_good_hand: f32,
}

impl Outlook {
    /// The outlook at each of the `stakes`, given the chance that the turn ends at each stage, and the odds from there.
    pub(super) fn of<const N: usize>(
        turn: &Turn,
        endings: &[Lanes<N>],
        odds: &[Odds],
        stakes: &Stakes<N>,
    ) -> [Self; N] {
        let ends_at = |lowest: u8| {
            let stages = turn.stages.iter().zip(endings);
            let by_choice = stages.filter(|(stage, _)| stage.can_hit() && stage.total.value() >= lowest);
            by_choice.fold(Lanes::ZERO, |sum, (_, &chances)| sum + chances)
        };
        let (holds, holds_good_hand) = (ends_at(0), ends_at(GOOD_HAND));
        let mut outlooks = std::array::from_fn(|bet| Self {
            holds: holds[bet],
            holds_good_hand: holds_good_hand[bet],
            ..Self::default()
        });
        for (target, &weights) in stakes.targets.iter().filter(|&(_, &weights)| weights != Lanes::ZERO) {
            for (outcome, chances) in over_endings(endings, odds, target) {
                for (outlook, chance) in outlooks.iter_mut().zip((chances * weights).0) {
                    outlook.outcomes[outcome] += chance;
                    outlook.targets[target] += chance;
                }
            }
        }
        outlooks
    }

    /// Adds another outlook with this `weight`, to make a mixture of several.
    pub(super) fn mix_in(&mut self, other: &Self, weight: f32) {
        self.outcomes.iter_mut().for_each(|(outcome, chance)| *chance += weight * other.outcomes[outcome]);
        self.targets.iter_mut().for_each(|(role, chance)| *chance += weight * other.targets[role]);
        self.holds += weight * other.holds;
        self.holds_good_hand += weight * other.holds_good_hand;
    }

    /// About what share of their playouts' noise two outlooks do not have in common. Turns that end at different
    /// stages have different playouts. Every playout is tried against each target, so other targets only shift weights.
    pub(super) fn difference(&self, other: &Self) -> f64 {
        let ends = (self.holds - other.holds).abs() + (self.holds_good_hand - other.holds_good_hand).abs();
        ((self.hunted() - other.hunted()).powi(2) + f64::from(ends)).min(1.0)
    }

    /// The mover's chance of winning the round.
    pub(crate) fn win(&self) -> f64 {
        self.chance(|outcome| outcome.mover_wins)
    }

    /// The mover's chance of being this round's target.
    pub(crate) fn hunted(&self) -> f64 {
        self.targets[Role::Mover].into()
    }

    /// What a bet is expected to win in this round, or as a negative number to lose.
    pub(crate) fn chips(&self, bet: Bet) -> f64 {
        f64::from(bet.chips()) * (2.0 * self.win() - 1.0)
    }

    /// The same, plus what the round's outcome is expected to be worth in later ones.
    pub(super) fn value(&self, bet: Bet, future_worth: &PerOutcome) -> f64 {
        self.chips(bet) + f64::from(expected(&self.outcomes, future_worth))
    }

    /// How widely one playout's value is spread about that.
    pub(super) fn variance(&self, chips: f32, future_worth: &PerOutcome) -> f64 {
        let values = future_worth.map(|outcome, worth| chips * f32::from(outcome.gain(Role::Mover)) + worth);
        let mean = expected(&self.outcomes, &values);
        expected(&self.outcomes, &values.map(|_, value| (value - mean).powi(2))).into()
    }

    /// The share of their two hands that the rivals win.
    pub(crate) fn rivals_win(&self) -> f64 {
        Role::RIVALS.into_iter().map(|rival| self.chance(|outcome| outcome.is_won_by(rival))).sum::<f64>() / 2.0
    }

    /// The chance that the next round starts with a top winner whom `counts` accepts.
    pub(crate) fn top_winner_next(&self, position: &Position, counts: impl Fn(Seat) -> bool) -> f64 {
        self.chance(|outcome| {
            let mut net_wins = [0; 3];
            for (role, seat) in Role::seats(position.seat()) {
                net_wins[seat.index()] = position.player(seat).net_wins().saturating_add(outcome.gain(role).into());
            }
            dealer::top_winner(net_wins).is_some_and(&counts)
        })
    }

    fn chance(&self, counts: impl Fn(Outcome) -> bool) -> f64 {
        let counted = PerOutcome::from_fn(|outcome| counts(outcome).into());
        f64::from(expected(&self.outcomes, &counted)).clamp(0.0, 1.0)
    }
}

/// The odds for one target, averaged over the stages at which the turn ends.
#[multiversion(targets("x86_64+avx2"))]
fn over_endings<const N: usize>(
    endings: &[Lanes<N>],
    odds: &[Odds],
    target: Role,
) -> enum_map::EnumMap<Outcome, Lanes<N>> {
    let mut sums = enum_map::EnumMap::<_, Lanes<N>>::default();
    for (ends_here, odds) in endings.iter().zip(odds) {
        for (sum, &chance) in sums.values_mut().zip(odds[target].values()).filter(|&(_, &chance)| chance > 0.0) {
            sum.add_times(ends_here, chance);
        }
    }
    sums
}
