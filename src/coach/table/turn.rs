//! Every way that the mover's turn can go: a graph of stages, joined by the cards that can be drawn.

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;

use super::shoe::{CardValue, Shoe};
use crate::cards::Total;
use crate::table::Position;
use crate::table::settlement::{Finish, TURN_ENDS_AT};

/// The mover's hand at some point of the turn, and the shoe behind it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stage {
    pub(super) total: Total,
    pub(super) cards: usize,
    pub(super) shoe: Shoe,
}

impl Stage {
    pub(super) fn of(position: &Position) -> Self {
        let hand = position.mover().hand();
        Self { total: hand.sum(), cards: hand.cards().len(), shoe: Shoe::of(position) }
    }

    /// Whether the turn can end here.
    pub(super) fn can_hold(&self) -> bool {
        self.cards >= 2
    }

    pub(super) fn can_hit(&self) -> bool {
        self.total.value() < TURN_ENDS_AT
    }

    pub(super) fn finish(&self) -> Finish {
        Finish::new(self.total, self.cards)
    }
}

/// What tells stages apart: those that agree in it go on alike.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Identity {
    taken: Taken,
    finish: Finish,
    is_soft: bool,
    can_hold: bool,
}

/// The cards that the turn has taken out of the shoe, with a count for each value in 5 bits. That is quick to hash.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Taken(u64);

impl Taken {
    fn with(self, value: CardValue) -> Self {
        Self(self.0 + (1 << (5 * value.points())))
    }
}

/// A card that can come, and the number of the stage that it leads to.
#[derive(Clone, Copy)]
pub(super) struct Draw {
    pub(super) chance: f32,
    pub(super) leads_to: u32,
}

/// A stage's number is its place in both lists. Each comes after all that it leads to, so the start is last.
pub(super) struct Turn {
    pub(super) stages: Vec<Stage>,
    pub(super) draws: Vec<ArrayVec<Draw, 10>>,
}

impl Turn {
    /// A stage for every set of cards that can be drawn: some thousands, before a bet.
    pub(super) fn exact(start: Stage) -> Self {
        Self::removing(start, |_, _| true)
    }

    /// Far fewer stages. A card leaves the shoe only if it `is_removed`, given the stage that it is drawn at
    /// and the total that it makes. Any other can come again.
    pub(super) fn removing(start: Stage, is_removed: impl Fn(&Stage, Total) -> bool) -> Self {
        const USUAL_STAGES: usize = 100;
        let turn = Self { stages: Vec::with_capacity(USUAL_STAGES), draws: Vec::with_capacity(USUAL_STAGES) };
        let numbers = FxHashMap::with_capacity_and_hasher(USUAL_STAGES, Default::default());
        let mut builder = Builder { turn, is_removed, numbers };
        builder.add(start, Taken::default());
        builder.turn
    }

    /// The number of the first stage.
    pub(super) fn start(&self) -> usize {
        self.stages.len() - 1
    }

    /// The chance of passing through each stage, for a player who always hits. Nobody's is higher.
    pub(super) fn reach(&self) -> Vec<f32> {
        let mut reach = vec![0.0; self.stages.len()];
        reach[self.start()] = 1.0;
        for (stage, draws) in self.draws.iter().enumerate().rev() {
            for draw in draws {
                reach[draw.leads_to as usize] += reach[stage] * draw.chance;
            }
        }
        reach
    }
}

struct Builder<F> {
    turn: Turn,
    is_removed: F,
    numbers: FxHashMap<Identity, u32>,
}

impl<F: Fn(&Stage, Total) -> bool> Builder<F> {
    /// Adds `stage` after all the stages that it leads to, and returns its number.
    fn add(&mut self, stage: Stage, taken: Taken) -> u32 {
        let mut draws = ArrayVec::new();
        if stage.can_hit() {
            for (value, &chance) in stage.shoe.in_use().chances().iter().filter(|&(_, &chance)| chance > 0.0) {
                draws.push(Draw { chance, leads_to: self.after_drawing(value, &stage, taken) });
            }
        }
        self.turn.stages.push(stage);
        self.turn.draws.push(draws);
        self.turn.start() as u32
    }

    /// The number of the stage that a card leads to, which is added if it is new.
    #[inline]
    fn after_drawing(&mut self, value: CardValue, stage: &Stage, taken: Taken) -> u32 {
        let next = Stage { total: stage.total.with(value.points()), cards: stage.cards + 1, shoe: stage.shoe };
        let is_removed = (self.is_removed)(stage, next.total);
        let taken = if is_removed { taken.with(value) } else { taken };
        let identity =
            Identity { taken, finish: next.finish(), is_soft: next.total.is_soft(), can_hold: next.can_hold() };
        if let Some(&known) = self.numbers.get(&identity) {
            return known;
        }
        let number = self.add(if is_removed { Stage { shoe: next.shoe.without(value), ..next } } else { next }, taken);
        self.numbers.insert(identity, number);
        number
    }
}
