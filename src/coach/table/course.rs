//! How a round is likely to go after a move, which is what the coach's reasons are made of.

use super::plan::successors;
use super::rivals::order;
use super::tree::{Prospects, Results, Stakes, Tree};
use crate::table::{Bet, Move, Position, Seat, dealer};

const GOOD_HAND: u8 = 17;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Course {
    results: Results,
    /// The chance that the mover is this round's target.
    pub(crate) hunted: f32,
    /// The chance that the turn ends by choice, and not on 21 or a bust.
    pub(crate) holds: f32,
    /// The part of that in which the hand is [`GOOD_HAND`] or more.
    pub(crate) holds_good_hand: f32,
}

impl Course {
    /// For each of the `stakes`, when the turn starts with `first` and goes on in the way that is best for them.
    pub(super) fn of<const N: usize>(
        tree: &Tree,
        prospects: &[Prospects],
        stakes: &Stakes<N>,
        first: Move,
    ) -> [Self; N] {
        let (mut results, mut holds) = ([[0.0; N]; 8], [[0.0; N]; 2]);
        for ((node, prospects), ends_here) in
            tree.nodes.iter().zip(prospects).zip(tree.endings(prospects, stakes, first))
        {
            for (given_target, target_chances) in prospects.iter().zip(&stakes.targets) {
                for (sums, chance) in results.iter_mut().zip(given_target) {
                    (0..N).for_each(|bet| sums[bet] += ends_here[bet] * target_chances[bet] * chance);
                }
            }
            if node.holding.can_hit() {
                let holds = &mut holds[usize::from(node.holding.total.value() >= GOOD_HAND)];
                (0..N).for_each(|bet| holds[bet] += ends_here[bet]);
            }
        }
        std::array::from_fn(|bet| Self {
            results: results.map(|chances| chances[bet]),
            hunted: stakes.targets[0][bet],
            holds: holds[0][bet] + holds[1][bet],
            holds_good_hand: holds[1][bet],
        })
    }

    /// The mover's chance of winning the round.
    pub(crate) fn win(&self) -> f64 {
        self.chance(|[mine, ..]| mine > 0)
    }

    /// What a bet is expected to win, or as a negative number to lose.
    pub(crate) fn chips(&self, bet: Bet) -> f64 {
        f64::from(bet.chips()) * (2.0 * self.win() - 1.0)
    }

    /// The share of their two hands that the rivals win.
    pub(crate) fn rivals_win(&self) -> f64 {
        (self.chance(|[_, first, _]| first > 0) + self.chance(|[.., second]| second > 0)) / 2.0
    }

    /// The chance that the next round starts with a top winner whom `counts` accepts.
    pub(crate) fn top_winner_next(&self, position: &Position, counts: impl Fn(Seat) -> bool) -> f64 {
        self.chance(|changes| {
            let mut net_wins = Seat::ALL.map(|seat| position.player(seat).net_wins());
            for (seat, change) in order(position.seat()).into_iter().zip(changes) {
                net_wins[seat.index()] = net_wins[seat.index()].saturating_add(change);
            }
            dealer::top_winner(net_wins).is_some_and(&counts)
        })
    }

    /// What the round's result is expected to be worth, when each is worth `worths`.
    pub(crate) fn expect(&self, worths: Results) -> f64 {
        self.results.iter().zip(worths).map(|(chance, worth)| f64::from(chance * worth)).sum()
    }

    /// The chance of the results whose changes to the three net wins, the mover's first, pass `test`.
    fn chance(&self, test: impl Fn([i64; 3]) -> bool) -> f64 {
        self.expect(successors([0; 3]).map(|changes| f32::from(test(changes)))).clamp(0.0, 1.0)
    }
}
