//! What the three seats' net wins are worth in later rounds. `lab plan` computes the tables.

use super::rivals::order;
use super::tree::Results;
use crate::assets;
use crate::table::dealer::TOP_WINNER_FROM;
use crate::table::{Bot, Position};

/// There is a table for each kind of rival, in this order.
pub(crate) const RIVALS: [Bot; 4] = [Bot::Random, Bot::LowRisk, Bot::HighRisk, Bot::Expert];

/// The range of net wins that a table covers. Beyond it, more or fewer make no difference in time.
pub(crate) const LOWEST: i64 = -20;
pub(crate) const HIGHEST: i64 = 11;
/// Everyone wins or loses each round, so net wins are all even or all odd.
const SIDE: usize = (HIGHEST - LOWEST + 1) as usize / 2;
pub(crate) const STATES: usize = 2 * SIDE * SIDE * SIDE;

/// Where a table keeps the value of these net wins, which are all even or all odd.
pub(crate) fn index(net_wins: [i64; 3]) -> usize {
    let odd = net_wins[0] & 1;
    // Those ahead come down together, which keeps their order for as long as possible.
    let excess = (net_wins.into_iter().fold(HIGHEST - 1 + odd, i64::max)) - (HIGHEST - 1 + odd);
    let place = |net: i64| (net - excess).max(net.min(TOP_WINNER_FROM + odd)).max(LOWEST + odd) - LOWEST;
    net_wins.into_iter().fold(odd as usize, |index, net| index * SIDE + place(net) as usize / 2)
}

/// The net wins after each of a round's eight results.
pub(crate) fn successors(net_wins: [i64; 3]) -> [[i64; 3]; 8] {
    std::array::from_fn(|result| [0, 1, 2].map(|player| net_wins[player] + (result as i64 >> (2 - player) & 1) * 2 - 1))
}

/// What each result of this round is worth later, in chips, compared with the average of the eight.
pub(crate) fn later(position: &Position) -> Results {
    let players = order(position.seat()).map(|seat| position.player(seat));
    let [mine, first, second] = players.map(|player| player.net_wins().clamp(i64::MIN / 4, i64::MAX / 4));
    let mut later = [0.0; 8];
    // A position written by hand may mix even and odd; it is then valued between its neighbours.
    for (rival, nudge) in [(1, -1), (1, 1), (2, -1), (2, 1)] {
        let table = RIVALS.iter().position(|&bot| bot == players[rival].strategy().unwrap_or(Bot::LowRisk));
        let values = &assets::plan().as_chunks().0[table.unwrap_or_default() * STATES..];
        let net_wins = [mine, first, second].map(|net| net + nudge * ((net ^ mine) & 1));
        for (sum, next) in later.iter_mut().zip(successors(net_wins)) {
            *sum += f32::from_le_bytes(values[index(next)]) / 4.0;
        }
    }
    let average = later.iter().sum::<f32>() / 8.0;
    later.map(|value| value - average)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shipped_plan_has_a_table_for_each_kind_of_rival() {
        assert_eq!(assets::plan().len(), RIVALS.len() * STATES * size_of::<f32>());
    }
}
