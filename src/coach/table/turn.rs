//! Every way that the mover's turn can go, as a graph.
//!
//! A node, called a stage, is the mover's hand together with the cards left in the shoe. An edge is a card that can be
//! drawn. Drawing the same cards in another order leads to the same stage, which keeps the graph small.

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;

use super::shoe::{CardValue, Shoe};
use crate::cards::Total;
use crate::table::Position;
use crate::table::settlement::{Finish, TURN_ENDS_AT};

/// In a deck of this many cards or fewer, the quick odds follow exactly which cards the mover takes.
///
/// Beside low-risk bots, bets lose 0.25 chips a round to the full analysis with a limit of 0, 0.07 with 4, and 0.06
/// with 6. For actions, 7 is slower and no better.
const MAX_SMALL_DECK: usize = 6;

/// A point in the mover's turn: the hand so far, and the cards that are left to draw.
#[derive(Clone, Copy, Debug)]
pub(super) struct TurnStage {
    pub(super) total: Total,
    /// How many cards the hand has.
    pub(super) cards: usize,
    pub(super) shoe: Shoe,
}

impl TurnStage {
    /// The stage that the mover's turn has reached at `position`.
    pub(super) fn of(position: &Position) -> Self {
        let hand = position.player_to_move().hand();
        Self { total: hand.running_total(), cards: hand.cards().len(), shoe: Shoe::of(position) }
    }

    /// Whether so few cards are left in the deck that each drawn card changes the odds a lot.
    pub(super) fn has_small_deck(&self) -> bool {
        self.shoe.deck.len() <= MAX_SMALL_DECK
    }

    /// Whether the turn can end at this stage, which it can once the hand has its first two cards.
    pub(super) fn can_hold(&self) -> bool {
        self.cards >= 2
    }

    /// Whether the hand may take another card, which it may while it is below 21.
    pub(super) fn can_hit(&self) -> bool {
        self.total.value() < TURN_ENDS_AT
    }

    /// The hand's result if the turn ends at this stage.
    pub(super) fn finish(&self) -> Finish {
        Finish::new(self.total, self.cards)
    }
}

/// What makes a stage different from another. Stages with equal keys have the same future, so they share one node.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct StageKey {
    removed: RemovedCards,
    finish: Finish,
    is_soft: bool,
    can_hold: bool,
}

/// The cards that the turn has taken out of the shoe. All the counts are packed into one number, which is quick to
/// hash.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct RemovedCards(u64);

impl RemovedCards {
    const BITS_PER_COUNT: u8 = 5;

    /// Returns the cards with one more card of this value added.
    fn with(self, value: CardValue) -> Self {
        Self(self.0 + (1 << (Self::BITS_PER_COUNT * value.points())))
    }
}

/// An edge of a [`TurnGraph`]: drawing a card of one value.
#[derive(Clone, Copy)]
pub(super) struct CardDraw {
    pub(super) chance: f32,
    /// The index of the stage that the card leads to.
    pub(super) next_stage: u32,
}

/// All the stages that the mover's turn can reach, and the cards that lead from one to another.
pub(super) struct TurnGraph {
    /// Each stage comes after all the stages that it leads to, so the start of the turn is last.
    pub(super) stages: Vec<TurnStage>,
    /// The cards that can be drawn at each stage, lowest first, indexed like `stages`.
    pub(super) draws: Vec<ArrayVec<CardDraw, { CardValue::ALL.len() }>>,
}

impl TurnGraph {
    /// Builds the graph in which every drawn card leaves the shoe. Before a bet, it has some thousands of stages.
    pub(super) fn exact(start: TurnStage) -> Self {
        Self::build(start, |_, _| true)
    }

    /// Builds a graph of about a hundred stages, in which drawn cards leave only a small deck.
    pub(super) fn quick(start: TurnStage) -> Self {
        let is_small_deck = start.has_small_deck();
        // Cards never leave the refill, which is large. A card that busts the hand is not removed either, because it
        // cannot change that hand's result.
        Self::build(start, |stage, total| is_small_deck && !stage.shoe.deck.is_empty() && !total.is_bust())
    }

    /// Builds the graph of the turn from `start`. A drawn card leaves the shoe only if `removes_card` returns true for
    /// the stage where it is drawn and the total that it makes. Leaving cards in is less exact, but needs far fewer
    /// stages.
    pub(super) fn build(start: TurnStage, removes_card: impl Fn(&TurnStage, Total) -> bool) -> Self {
        const USUAL_STAGES: usize = 100;
        let graph = Self { stages: Vec::with_capacity(USUAL_STAGES), draws: Vec::with_capacity(USUAL_STAGES) };
        let indices = FxHashMap::with_capacity_and_hasher(USUAL_STAGES, Default::default());
        let mut builder = GraphBuilder { graph, removes_card, indices };
        builder.add_stage(start, RemovedCards::default());
        builder.graph
    }

    /// The index of the stage at which the turn starts.
    pub(super) fn start_index(&self) -> usize {
        self.stages.len() - 1
    }

    /// The chance of reaching each stage for a player who always hits. No other way of playing gives a higher chance.
    pub(super) fn reach_chances(&self) -> Vec<f32> {
        let mut chances = vec![0.0; self.stages.len()];
        chances[self.start_index()] = 1.0;
        for (stage, draws) in self.draws.iter().enumerate().rev() {
            for draw in draws {
                chances[draw.next_stage as usize] += chances[stage] * draw.chance;
            }
        }
        chances
    }
}

/// Builds a [`TurnGraph`] by depth-first search.
struct GraphBuilder<F> {
    graph: TurnGraph,
    /// Decides whether a drawn card leaves the shoe: see [`TurnGraph::build`].
    removes_card: F,
    /// The index of each stage that is already in the graph.
    indices: FxHashMap<StageKey, u32>,
}

impl<F: Fn(&TurnStage, Total) -> bool> GraphBuilder<F> {
    /// Adds to the graph all the stages that `stage` leads to, and then `stage` itself. Returns the index of `stage`.
    fn add_stage(&mut self, stage: TurnStage, removed: RemovedCards) -> u32 {
        let mut draws = ArrayVec::new();
        if stage.can_hit() {
            for (value, &chance) in &stage.shoe.current_pile().chances() {
                if chance > 0.0 {
                    draws.push(CardDraw { chance, next_stage: self.find_or_add_next_stage(value, &stage, removed) });
                }
            }
        }
        self.graph.stages.push(stage);
        self.graph.draws.push(draws);
        (self.graph.stages.len() - 1) as u32
    }

    /// The index of the stage that follows `stage` when a card of this value is drawn. That stage is added if it is
    /// new.
    #[inline]
    fn find_or_add_next_stage(&mut self, value: CardValue, stage: &TurnStage, removed: RemovedCards) -> u32 {
        let mut next = TurnStage { total: stage.total.with(value.points()), cards: stage.cards + 1, shoe: stage.shoe };
        let removes_card = (self.removes_card)(stage, next.total);
        let removed = if removes_card { removed.with(value) } else { removed };
        let key = StageKey { removed, finish: next.finish(), is_soft: next.total.is_soft(), can_hold: next.can_hold() };
        if let Some(&index) = self.indices.get(&key) {
            return index;
        }
        if removes_card {
            next.shoe = next.shoe.without(value);
        }
        let index = self.add_stage(next, removed);
        self.indices.insert(key, index);
        index
    }
}
