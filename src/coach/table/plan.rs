//! The plan: what the three players' net wins are worth to the mover in later rounds.
//!
//! Net wins decide whom the dealer targets, so a result in this round changes the chips to expect in later ones. The
//! plan is found by dynamic programming. With no rounds left, all net wins are worth 0. With one more round left, they
//! are worth what the best style of play earns in that round, plus the worth of the net wins that it leads to.
//!
//! The plan is made for the first seat, and the other seats borrow it.

use std::sync::OnceLock;

use multiversion::multiversion;

use super::lanes::Lanes;
use super::measurements::{self, Opponents, STYLE_COUNT, Situation};
use super::net_wins::NetWins;
use super::outcome::{PerOutcome, Role};
use crate::table::Position;

/// The plan looks at most this many rounds ahead. A game that is longer, or has no fixed length, is played as if this
/// many rounds were left.
const MAX_ROUNDS_AHEAD: usize = 64;

/// The chips that the mover can expect to win, indexed by the number of rounds left and then by
/// [`NetWins::table_index`].
type Plan = Vec<Vec<f32>>;

/// What each outcome of this round is worth to the mover in later rounds, in chips, compared with the average outcome.
pub(super) fn future_values(position: &Position) -> PerOutcome {
    let later_rounds = position.rounds_left().map_or(u64::MAX, |rounds| rounds.get() - 1);
    let later_rounds = later_rounds.min(MAX_ROUNDS_AHEAD as u64) as usize;
    let seats = Role::seats(position.seat());
    // The limits keep the arithmetic on net wins from overflowing.
    let net_wins = seats.map(|_, seat| position.player(seat).net_wins().clamp(i64::MIN / 4, i64::MAX / 4));
    let mut values = PerOutcome::default();
    // A position written by hand may mix two kinds of bot, or even and odd net wins. So four lookups are averaged: one
    // in each rival's plan, with the net wins that do not match the mover's parity rounded down, and one with them
    // rounded up.
    for rival in Role::RIVALS {
        let table = &plan_beside(Opponents::like(position, seats[rival]))[later_rounds];
        for rounding in [-1, 1] {
            let differs_in_parity = |net: i64| (net ^ net_wins[Role::Mover]) & 1;
            let rounded = NetWins(net_wins.map(|_, net| net + rounding * differs_in_parity(net)));
            for (outcome, sum) in &mut values {
                *sum += table[rounded.after(outcome).table_index()] / 4.0;
            }
        }
    }
    let average = values.values().sum::<f32>() / values.len() as f32;
    values.map(|_, value| value - average)
}

/// The plan for playing beside `opponents`. It is made when it is first needed, which takes a few milliseconds.
fn plan_beside(opponents: Opponents) -> &'static Plan {
    static PLANS: [OnceLock<Plan>; Opponents::COUNT] = [const { OnceLock::new() }; Opponents::COUNT];
    PLANS[opponents.index()].get_or_init(|| make_plan(opponents))
}

/// All the styles of one situation, with one style in each lane.
struct StyleLanes {
    chips: Lanes<STYLE_COUNT>,
    /// The chance of each outcome, in the order of [`PerOutcome`].
    chances: [Lanes<STYLE_COUNT>; 8],
}

/// Works out the plan from its last round back to its first.
///
/// Fused multiply-add is not used, so that every processor gets exactly the same result.
#[multiversion(targets("x86_64+avx2"))]
fn make_plan(opponents: Opponents) -> Plan {
    let styles_by_situation: Vec<_> = Situation::all().map(|situation| styles_in_lanes(opponents, situation)).collect();
    // For each combination of net wins: the styles to choose from, and the index that each outcome leads to.
    let mut choices = Vec::new();
    for net_wins in NetWins::all() {
        let next_indexes = enum_map::EnumMap::from_fn(|outcome| net_wins.after(outcome).table_index());
        let situation = Situation::of(net_wins.0.into_array());
        choices.push((&styles_by_situation[situation.index()], next_indexes.into_array()));
    }

    let mut plan = vec![vec![0.0; choices.len()]];
    for later_rounds in 0..MAX_ROUNDS_AHEAD {
        let later_values = &plan[later_rounds];
        let mut values = Vec::with_capacity(choices.len());
        for (styles, next_indexes) in &choices {
            let mut value_by_style = styles.chips;
            for (chances, &next_index) in styles.chances.iter().zip(next_indexes) {
                value_by_style.add_scaled(chances, later_values[next_index]);
            }
            values.push(value_by_style.highest());
        }
        plan.push(values);
    }
    plan
}

/// Puts the measured styles of `situation` side by side, so that all of them can be valued at once.
fn styles_in_lanes(opponents: Opponents, situation: Situation) -> StyleLanes {
    let styles = measurements::styles(opponents, situation);
    StyleLanes {
        chips: Lanes(styles.map(|style| style.chips)),
        chances: std::array::from_fn(|outcome| Lanes(styles.map(|style| style.chances.as_array()[outcome]))),
    }
}
