//! Every way that the mover's hand can go, and the best way through them.

use std::ops::Range;

use multiversion::multiversion;
use rustc_hash::FxHashMap;

use super::rivals::Rivals;
use super::shoe::{Shoe, shares};
use crate::cards::{Hand, Total};
use crate::table::settlement::{Finish, TURN_ENDS_AT};
use crate::table::{Bet, Move};

/// The chances of a round's eight results: add 4 if the mover wins, 2 if the first rival does, and
/// 1 if the second does.
pub(crate) type Results = [f32; 8];

/// A finished hand's [`Results`] when the mover, the first rival or the second is the target.
pub(super) type Prospects = [Results; 3];

/// The mover's hand at some point of the turn.
#[derive(Clone, Copy)]
pub(super) struct Holding {
    pub(super) total: Total,
    pub(super) cards: usize,
    pub(super) shoe: Shoe,
}

impl Holding {
    const PLACES: usize = 3 * Finish::COUNT;

    pub(super) fn new(hand: &Hand, shoe: Shoe) -> Self {
        Self { total: hand.sum(), cards: hand.cards().len(), shoe }
    }

    pub(super) fn can_hold(&self) -> bool {
        self.cards >= 2
    }

    pub(super) fn can_hit(&self) -> bool {
        self.total.value() < TURN_ENDS_AT
    }

    pub(super) fn finish(&self) -> Finish {
        Finish::new(self.total, self.cards)
    }

    /// A number below [`Self::PLACES`] that hands share if they play alike from the same shoe.
    fn place(&self) -> usize {
        3 * self.finish().index() + if self.can_hold() { self.total.is_soft().into() } else { 2 }
    }

    /// The hand with a card of `value`, and this shoe behind it.
    pub(super) fn with(&self, value: usize, shoe: Shoe) -> Self {
        Self { total: self.total.with(value as u8 + 1), cards: self.cards + 1, shoe }
    }
}

pub(super) struct Node {
    pub(super) holding: Holding,
    hits: Range<usize>,
}

/// Each node comes after all that it leads to, so the position itself is last.
#[derive(Default)]
pub(super) struct Tree {
    pub(super) nodes: Vec<Node>,
    /// The chance of a card, and the node that it leads to.
    hits: Vec<(f32, usize)>,
}

/// What a tree is solved for: `N` bets side by side.
pub(super) struct Stakes<const N: usize> {
    chips: [f32; N],
    /// Each player's chance of being the target.
    pub(super) targets: [[f32; N]; 3],
    /// What each of the eight results is worth in later rounds.
    later: Results,
}

impl<const N: usize> Stakes<N> {
    /// The value in chips, now and later.
    pub(super) fn chips(bets: [Bet; N], rivals: &Rivals, later: Results) -> Self {
        let targets = [0, 1, 2].map(|player| bets.map(|bet| rivals.target_chances(bet)[player]));
        Self { chips: bets.map(|bet| bet.chips().into()), targets, later }
    }

    /// The chance of winning this round: half a chip either way, on top of half a chip.
    pub(super) fn winning(bets: [Bet; N], rivals: &Rivals) -> Self {
        Self { chips: [0.5; N], ..Self::chips(bets, rivals, [0.5; 8]) }
    }

    #[inline(always)]
    fn worth(&self, prospects: &Prospects) -> [f32; N] {
        let mut worth = [0.0; N];
        for (results, chances) in prospects.iter().zip(&self.targets) {
            let edge: f32 = (0..4).map(|rivals| results[4 + rivals] - results[rivals]).sum();
            let later: f32 = (0..4).map(|i| results[i] * self.later[i] + results[4 + i] * self.later[4 + i]).sum();
            for lane in 0..N {
                worth[lane] += chances[lane] * (self.chips[lane] * edge + later);
            }
        }
        worth
    }
}

/// What the position's choices are worth. Before the bet, `hit` is the whole turn.
pub(super) struct Choices<const N: usize> {
    pub(super) hit: [f32; N],
    pub(super) hold: [f32; N],
}

impl Tree {
    /// One node for every set of cards that can be drawn, with the true chances.
    pub(super) fn exact(root: Holding) -> Self {
        let mut tree = Self::default();
        tree.grow(root, true, &mut FxHashMap::default());
        tree
    }

    /// Exact while the deck lasts; the refill is then drawn with replacement. Small for a small deck.
    pub(super) fn exact_to_shuffle(root: Holding) -> Self {
        let mut tree = Self::default();
        tree.grow(root, false, &mut FxHashMap::default());
        tree
    }

    fn grow(&mut self, holding: Holding, count_refill: bool, known: &mut FxHashMap<(Shoe, usize), usize>) -> usize {
        let key = (holding.shoe, holding.place());
        if let Some(&node) = known.get(&key) {
            return node;
        }
        let counted = count_refill || holding.shoe.cards_in_deck() > 0;
        let node = self.add(holding, shares(holding.shoe.source()), |tree, value| {
            let shoe = if counted { holding.shoe.without(value) } else { holding.shoe };
            tree.grow(holding.with(value, shoe), count_refill, known)
        });
        known.insert(key, node);
        node
    }

    /// One node for every total: the first two cards of a hand are drawn without replacement, and
    /// hits with it.
    pub(super) fn rough(root: Holding) -> Self {
        let mut tree = Self { nodes: Vec::with_capacity(Holding::PLACES), hits: Vec::with_capacity(400) };
        tree.grow_rough(root, &shares(root.shoe.source()), &mut [None; Holding::PLACES]);
        tree
    }

    fn grow_rough(&mut self, holding: Holding, hits: &[f32; 10], known: &mut [Option<u8>; Holding::PLACES]) -> usize {
        let chances = if holding.can_hold() { *hits } else { shares(holding.shoe.source()) };
        self.add(holding, chances, |tree, value| {
            let place = holding.with(value, holding.shoe).place();
            if known[place].is_none() {
                let shoe = if holding.cards == 0 { holding.shoe.without(value) } else { holding.shoe };
                known[place] = Some(tree.grow_rough(holding.with(value, shoe), hits, known) as u8);
            }
            known[place].unwrap_or_default().into()
        })
    }

    #[inline]
    fn add(&mut self, holding: Holding, chances: [f32; 10], mut child: impl FnMut(&mut Self, usize) -> usize) -> usize {
        // The node's hits are set aside first, because its children add theirs meanwhile.
        let mut hits = self.hits.len()..self.hits.len();
        if holding.can_hit() {
            self.hits.extend([(0.0, 0); 10]);
            for (value, chance) in chances.into_iter().enumerate() {
                if chance > 0.0 {
                    self.hits[hits.end] = (chance, child(self, value));
                    hits.end += 1;
                }
            }
        }
        self.nodes.push(Node { holding, hits });
        self.nodes.len() - 1
    }

    /// The chance of passing through each node for a player who always hits.
    pub(super) fn reach(&self) -> Vec<f32> {
        let mut reach = vec![0.0; self.nodes.len()];
        reach[self.nodes.len() - 1] = 1.0;
        for (index, node) in self.nodes.iter().enumerate().rev() {
            for &(chance, next) in &self.hits[node.hits.clone()] {
                reach[next] += reach[index] * chance;
            }
        }
        reach
    }

    /// Works back from the ends of the turn, taking the better of hit and hold at every node.
    /// `prospects` has an entry for each node.
    pub(super) fn solve<const N: usize>(&self, prospects: &[Prospects], stakes: &Stakes<N>) -> Choices<N> {
        solve(self, prospects, stakes, |_| ())
    }

    /// The chance that the turn ends at each node, if it starts with `first` and goes on as [`Self::solve`] would.
    pub(super) fn endings<const N: usize>(
        &self,
        prospects: &[Prospects],
        stakes: &Stakes<N>,
        first: Move,
    ) -> Vec<[f32; N]> {
        let mut hits = Vec::with_capacity(self.nodes.len());
        solve(self, prospects, stakes, |Choices { hit, hold }| {
            hits.push(std::array::from_fn(|lane| f32::from(hit[lane] > hold[lane])))
        });
        let (root, mut chances) = (self.nodes.len() - 1, vec![[0.0; N]; self.nodes.len()]);
        (chances[root], hits[root]) = ([1.0; N], [f32::from(first != Move::Hold); N]);
        // From the root down, each node passes on the share of its chance that hits, and keeps the rest.
        for (index, node) in self.nodes.iter().enumerate().rev() {
            let passed: [f32; N] = std::array::from_fn(|lane| chances[index][lane] * hits[index][lane]);
            (0..N).for_each(|lane| chances[index][lane] -= passed[lane]);
            for &(chance, next) in &self.hits[node.hits.clone()] {
                (0..N).for_each(|lane| chances[next][lane] += chance * passed[lane]);
            }
        }
        chances
    }
}

/// `observe` is shown each node's choices in turn.
#[multiversion(targets("x86_64+avx2"))]
fn solve<const N: usize, F: FnMut(Choices<N>)>(
    tree: &Tree,
    prospects: &[Prospects],
    stakes: &Stakes<N>,
    mut observe: F,
) -> Choices<N> {
    let mut best = vec![[0.0; N]; tree.nodes.len()];
    let (mut hit, mut hold) = ([0.0; N], [0.0; N]);
    for (index, (node, prospects)) in tree.nodes.iter().zip(prospects).enumerate() {
        hit = [if node.hits.is_empty() { f32::MIN } else { 0.0 }; N];
        for &(chance, next) in &tree.hits[node.hits.clone()] {
            for (sum, value) in hit.iter_mut().zip(&best[next]) {
                *sum += chance * value;
            }
        }
        hold = if node.holding.can_hold() { stakes.worth(prospects) } else { [f32::MIN; N] };
        observe(Choices { hit, hold });
        for (lane, best) in best[index].iter_mut().enumerate() {
            *best = if hit[lane] > hold[lane] { hit[lane] } else { hold[lane] };
        }
    }
    Choices { hit, hold }
}
