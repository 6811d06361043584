//! The plan: what the three players' net wins are worth to the mover in later rounds.
//!
//! Net wins decide whom the dealer targets, so a result in this round changes the chips to expect in later ones. `lab
//! plan` computes that value in advance for every combination of net wins, and this module looks it up.
//!
//! After its header, `assets/table.plan` has a line of bots' names. Then it has one table of floats for each of those
//! bots, for games in which both rivals are that bot.

use std::sync::LazyLock;

use super::outcome::{PerOutcome, PerRole, Role, RoundOutcome};
use super::rivals::ASSUMED_BOT;
use crate::coach::assets::DataFile;
use crate::table::dealer::TOP_WINNER_FROM;
use crate::table::{Bot, Position};

/// The lowest net wins that a table covers. Anything lower is treated alike, as it could matter only in the far future.
pub(crate) const MIN_NET_WINS: i64 = -20;
/// The highest net wins that a table covers. Anything higher is treated alike, as it could matter only in the far
/// future.
pub(crate) const MAX_NET_WINS: i64 = 11;
/// How many even numbers of net wins a table covers for one player. It covers just as many odd numbers.
const STEPS_PER_PLAYER: usize = (MAX_NET_WINS - MIN_NET_WINS + 1) as usize / 2;
/// How many values a table has: one for each combination of three even net wins, and one for each of three odd ones.
pub(crate) const TABLE_SIZE: usize = 2 * STEPS_PER_PLAYER.pow(3);

/// Each player's rounds won minus rounds lost. Everyone wins or loses each round, so in a real game the three numbers
/// are all even or all odd.
#[derive(Clone, Copy, Default)]
pub(crate) struct NetWins(pub(crate) PerRole<i64>);

impl NetWins {
    /// The net wins after one more round, which has this `outcome`.
    pub(crate) fn after(self, outcome: RoundOutcome) -> Self {
        Self(self.0.map(|role, net| net + i64::from(outcome.gain(role))))
    }

    /// The index of these net wins in a table of the plan. Net wins outside the table's range are first moved into it.
    pub(crate) fn table_index(self) -> usize {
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

/// The values in chips for playing beside one kind of bot, indexed by [`NetWins::table_index`]. Each value is the four
/// little-endian bytes of an `f32`.
type PlanTable = [[u8; size_of::<f32>()]; TABLE_SIZE];

/// The plan's table for playing beside `bot`, or `None` if the plan file has none for it.
fn table_for(bot: Bot) -> Option<&'static PlanTable> {
    static TABLES: LazyLock<Vec<(&str, &PlanTable)>> = LazyLock::new(|| {
        let mut parts = DataFile::PLAN.body().splitn(2, |&byte| byte == b'\n');
        let names = parts.next().and_then(|line| str::from_utf8(line).ok()).unwrap_or_default();
        let (floats, _) = parts.next().unwrap_or_default().as_chunks();
        let (tables, _) = floats.as_chunks();
        names.split(' ').zip(tables).collect()
    });
    TABLES.iter().find(|(name, _)| *name == bot.name()).map(|&(_, table)| table)
}

/// Encodes one table of values for each bot as the contents of `assets/table.plan`.
#[cfg(any(test, feature = "lab"))]
pub(crate) fn encode_file(tables: &[(Bot, Vec<f32>)]) -> Vec<u8> {
    let names: Vec<_> = tables.iter().map(|(bot, _)| bot.name()).collect();
    let values = tables.iter().flat_map(|(_, table)| table).flat_map(|value| value.to_le_bytes());
    DataFile::PLAN.with_header(names.join(" ").bytes().chain([b'\n']).chain(values))
}

/// What each outcome of this round is worth to the mover in later rounds, in chips, compared with the average outcome.
pub(super) fn future_values(position: &Position) -> PerOutcome {
    let players = Role::seats(position.seat()).map(|_, seat| position.player(seat));
    // The limits keep the arithmetic on net wins from overflowing.
    let net_wins = players.map(|_, player| player.net_wins().clamp(i64::MIN / 4, i64::MAX / 4));
    let mut values = PerOutcome::default();
    // A position written by hand may mix two kinds of bot, or even and odd net wins. So four lookups are averaged: one
    // in each rival's table, with the net wins that do not match the mover's parity rounded down, and one with them
    // rounded up.
    for rival in Role::RIVALS {
        // A new bot borrows a table until the plan is made again. A test below fails until then.
        let table = players[rival].strategy().and_then(table_for).or_else(|| table_for(ASSUMED_BOT));
        let table = table.expect("the plan has a table for the assumed bot");
        for rounding in [-1, 1] {
            let differs_in_parity = |net: i64| (net ^ net_wins[Role::Mover]) & 1;
            let rounded = NetWins(net_wins.map(|_, net| net + rounding * differs_in_parity(net)));
            for (outcome, sum) in &mut values {
                *sum += f32::from_le_bytes(table[rounded.after(outcome).table_index()]) / 4.0;
            }
        }
    }
    let average = values.values().sum::<f32>() / values.len() as f32;
    values.map(|_, value| value - average)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_plan_has_a_table_for_every_bot() {
        for &bot in Bot::ALL {
            assert!(table_for(bot).is_some(), "assets/table.plan has no table for {bot}: run `lab plan`");
        }
    }
}
