//! What the three players' net wins are worth to the mover in later rounds. `lab plan` computes it.
//!
//! After its header, `assets/table.plan` has a line of bots' names, then a table of floats for playing beside each.

use std::sync::LazyLock;

use super::outcome::{Outcome, PerOutcome, PerRole, Role};
use super::rivals::STAND_IN;
use crate::coach::assets::Asset;
use crate::table::dealer::TOP_WINNER_FROM;
use crate::table::{Bot, Position};

/// The range of net wins that a table covers. Beyond it, more or fewer make no difference in time.
pub(crate) const LOWEST: i64 = -20;
pub(crate) const HIGHEST: i64 = 11;
/// How many even net wins that is, and how many odd.
const SIDE: usize = (HIGHEST - LOWEST + 1) as usize / 2;
pub(crate) const TABLE_SIZE: usize = 2 * SIDE * SIDE * SIDE;

/// Everyone wins or loses each round, so in a real game these are all even or all odd.
#[derive(Clone, Copy, Default)]
pub(crate) struct NetWins(pub(crate) PerRole<i64>);

impl NetWins {
    pub(crate) fn after(self, outcome: Outcome) -> Self {
        Self(self.0.map(|role, net| net + i64::from(outcome.gain(role))))
    }

    /// Where a table keeps their worth.
    pub(crate) fn index(self) -> usize {
        let odd = self.0[Role::Mover] & 1;
        let (lowest, highest) = (LOWEST + odd, HIGHEST - 1 + odd);
        // Those ahead come down together, which keeps their order for as long as possible.
        let excess = self.0.into_values().fold(highest, i64::max) - highest;
        let in_range = |net: i64| (net - excess).max(net.min(TOP_WINNER_FROM + odd)).max(lowest);
        self.0.into_values().fold(odd as usize, |index, net| index * SIDE + (in_range(net) - LOWEST) as usize / 2)
    }
}

type Table = [[u8; size_of::<f32>()]; TABLE_SIZE];

fn table_for(bot: Bot) -> Option<&'static Table> {
    static TABLES: LazyLock<Vec<(&str, &Table)>> = LazyLock::new(|| {
        let mut parts = Asset::PLAN.body().splitn(2, |&byte| byte == b'\n');
        let names = parts.next().and_then(|line| str::from_utf8(line).ok()).unwrap_or_default();
        names.split(' ').zip(parts.next().unwrap_or_default().as_chunks().0.as_chunks().0).collect()
    });
    TABLES.iter().find(|(name, _)| *name == bot.name()).map(|&(_, table)| table)
}

/// The contents of `assets/table.plan` with these tables.
#[cfg(any(test, feature = "lab"))]
pub(crate) fn file(tables: &[(Bot, Vec<f32>)]) -> Vec<u8> {
    let names: Vec<_> = tables.iter().map(|(bot, _)| bot.name()).collect();
    let worths = tables.iter().flat_map(|(_, table)| table).flat_map(|worth| worth.to_le_bytes());
    Asset::PLAN.with_header(names.join(" ").bytes().chain([b'\n']).chain(worths))
}

/// What each outcome of this round is worth in later ones, in chips, compared with the average outcome.
pub(crate) fn future_worth(position: &Position) -> PerOutcome {
    let players = Role::seats(position.seat()).map(|_, seat| position.player(seat));
    let net_wins = players.map(|_, player| player.net_wins().clamp(i64::MIN / 4, i64::MAX / 4));
    let mut worth = PerOutcome::default();
    // A position written by hand may mix two kinds of bot, or even and odd net wins.
    // It gets the average of both bots' tables, and of the net wins above and below.
    for rival in Role::RIVALS {
        // A new bot borrows a table until the plan is made again, and a test below fails meanwhile.
        let table = players[rival].strategy().and_then(table_for).or_else(|| table_for(STAND_IN));
        let table = table.expect("the plan has a table for the stand-in");
        for step in [-1, 1] {
            let alike = NetWins(net_wins.map(|_, net| net + step * ((net ^ net_wins[Role::Mover]) & 1)));
            for (outcome, sum) in &mut worth {
                *sum += f32::from_le_bytes(table[alike.after(outcome).index()]) / 4.0;
            }
        }
    }
    let average = worth.values().sum::<f32>() / worth.len() as f32;
    worth.map(|_, worth| worth - average)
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
