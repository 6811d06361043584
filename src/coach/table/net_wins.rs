//! The three players' net wins, as the index of a table of values.

use super::outcome::{PerRole, Role, RoundOutcome};
use crate::table::dealer::TOP_WINNER_FROM;

/// The lowest net wins that a table covers. Anything lower is treated alike, as it could matter only in the far future.
const MIN_NET_WINS: i64 = -20;
/// The highest net wins that a table covers. Anything higher is treated alike, as it could matter only in the far
/// future.
const MAX_NET_WINS: i64 = 11;
/// How many even numbers of net wins a table covers for one player. It covers just as many odd numbers.
const STEPS_PER_PLAYER: usize = (MAX_NET_WINS - MIN_NET_WINS + 1) as usize / 2;
/// How many values a table has: one for each combination of three even net wins, and one for each of three odd ones.
const TABLE_SIZE: usize = 2 * STEPS_PER_PLAYER.pow(3);

/// Each player's rounds won minus rounds lost. Everyone wins or loses each round, so in a real game the three numbers
/// are all even or all odd.
#[derive(Clone, Copy, Default)]
pub(super) struct NetWins(pub(super) PerRole<i64>);

impl NetWins {
    /// Every combination of net wins that a table covers, in the order of [`Self::table_index`].
    pub(super) fn all() -> Vec<Self> {
        let mut all = vec![Self::default(); TABLE_SIZE];
        for mover in MIN_NET_WINS..=MAX_NET_WINS {
            let same_parity = (MIN_NET_WINS + (mover & 1)..=MAX_NET_WINS).step_by(2);
            for first_rival in same_parity.clone() {
                for second_rival in same_parity.clone() {
                    let net_wins = Self(PerRole::from_array([mover, first_rival, second_rival]));
                    all[net_wins.table_index()] = net_wins;
                }
            }
        }
        all
    }

    /// The net wins after one more round, which has this `outcome`.
    pub(super) fn after(self, outcome: RoundOutcome) -> Self {
        Self(self.0.map(|role, net| net + i64::from(outcome.gain(role))))
    }

    /// The index of these net wins in a table of the plan. Net wins outside the table's range are first moved into it.
    pub(super) fn table_index(self) -> usize {
        let parity = self.0[Role::Mover] & 1;
        let lowest = MIN_NET_WINS + parity;
        let highest = MAX_NET_WINS - 1 + parity;
        // If the leader is above the range, all the players who are far ahead are lowered by the same amount. That
        // keeps their order for as long as possible. Nobody is lowered below the level at which a top winner starts.
        let excess = self.0.into_values().fold(highest, i64::max) - highest;
        let mut index = parity as usize;
        for net in self.0.into_values() {
            let floor = net.min(TOP_WINNER_FROM + parity);
            let in_range = (net - excess).max(floor).max(lowest);
            index = index * STEPS_PER_PLAYER + (in_range - MIN_NET_WINS) as usize / 2;
        }
        index
    }
}
