//! The precise odds: dealing out the rest of the round many times, card for card, from a fixed seed.

use super::dealing::Dealing;
use super::rivals::{Habit, Rivals};
use super::tree::{Holding, Node, Prospects, Tree};
use crate::table::dealer;
use crate::table::settlement::{Finish, TURN_ENDS_AT};

/// A playout's result, as an index into [`super::tree::Results`], for each target that was asked about.
pub(super) type ResultByTarget = [Option<usize>; 3];

/// The prospects of holding at each node. A node gets its share of `playouts` by the chance of
/// reaching it, so any way of playing the turn has a standard error of at most 0.5 / sqrt(playouts).
pub(super) fn prospects(
    tree: &Tree,
    playouts: f32,
    mut play: impl FnMut(&mut Dealing, &Holding) -> ResultByTarget,
) -> Vec<Prospects> {
    let mut dealing = Dealing::new();
    let sample = |(Node { holding, .. }, reach): (&Node, f32)| {
        // A bust hand's own result is known, and only the rivals' are sampled.
        let need = if holding.total.is_bust() { 0.25 } else { f32::from(holding.can_hold()) };
        let (playouts, mut counts) = ((playouts * reach * need).ceil() as u32, [[0u32; 8]; 3]);
        dealing.load(&holding.shoe);
        for _ in 0..playouts {
            dealing.restart();
            for (counts, result) in counts.iter_mut().zip(play(&mut dealing, holding)) {
                result.inspect(|&result| counts[result] += 1);
            }
        }
        counts.map(|counts| counts.map(|count| count as f32 / playouts.max(1) as f32))
    };
    tree.nodes.iter().zip(tree.reach()).map(sample).collect()
}

/// One playout, with the rivals keeping to their habits.
#[inline]
pub(super) fn by_habit(dealing: &mut Dealing, mine: Finish, rivals: &Rivals, targets: [bool; 3]) -> ResultByTarget {
    let (mut finishes, mut played) = ([mine; 3], [None; 3]);
    for (finish, habit) in finishes[1..].iter_mut().zip(rivals.habits) {
        *finish = match habit {
            Habit::Finished(finish) => finish,
            Habit::HoldsOn(limit) => dealing.hand_to(limit),
            Habit::CoinToss => {
                let hits = dealing.heads();
                dealing.hand(|_, total, cards| (cards < 2 + hits) & (total.value() < TURN_ENDS_AT))
            }
        };
    }
    // Whoever is the target, the dealer gets the same cards.
    let dealers_first = dealing.next;
    for target in (0..3).filter(|&target| targets[target]) {
        dealing.next = dealers_first;
        played[target] = Some(settle(dealing, finishes, finishes[target]));
    }
    played
}

/// Plays the dealer's hand against `target`, and returns the round's result.
#[inline]
pub(super) fn settle(dealing: &mut Dealing, finishes: [Finish; 3], target: Finish) -> usize {
    let dealer = dealing.hand_to(dealer::holds_on(target));
    finishes.iter().fold(0, |result, hand| 2 * result + usize::from(hand.beats(dealer)))
}
