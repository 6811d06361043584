//! The precise odds: dealing out the rest of the round many times, card for card, from a fixed seed.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::rivals::{Habit, Rivals};
use super::shoe::Shoe;
use super::tree::{Holding, Prospects, Tree};
use crate::cards::Total;
use crate::table::dealer;
use crate::table::settlement::{Finish, TURN_ENDS_AT};

/// The prospects of holding at each node. A node gets its share of `playouts` by the chance of
/// reaching it, so any way of playing the turn has a standard error of at most 0.5 / sqrt(playouts).
pub(super) fn prospects(tree: &Tree, rivals: &Rivals, targets: [bool; 3], playouts: f32) -> Vec<Prospects> {
    let mut dealing = Dealing { values: Vec::new(), in_deck: 0, shuffled: 0, generator: SeedableRng::seed_from_u64(0) };
    let play = |(node, reach): (&super::tree::Node, f32)| {
        let holding = &node.holding;
        // A bust hand's own result is known, and only the rivals' are sampled.
        let need = if holding.total.is_bust() { 0.25 } else { f32::from(holding.can_hold()) };
        dealing.play_out(holding, rivals, targets, (playouts * reach * need).ceil() as u32)
    };
    tree.nodes.iter().zip(tree.reach()).map(play).collect()
}

/// The deck and then its refill, each shuffled only as far as it is dealt.
struct Dealing {
    values: Vec<u8>,
    in_deck: usize,
    shuffled: usize,
    generator: Xoshiro256PlusPlus,
}

impl Dealing {
    fn play_out(&mut self, holding: &Holding, rivals: &Rivals, targets: [bool; 3], playouts: u32) -> Prospects {
        self.load(&holding.shoe);
        let mut counts = [[0u32; 8]; 3];
        for _ in 0..playouts {
            self.shuffled = 0;
            let mut next = 0;
            let first = self.turn(rivals.habits[0], &mut next);
            let finishes = [holding.finish(), first, self.turn(rivals.habits[1], &mut next)];
            for target in (0..3).filter(|&target| targets[target]) {
                // Whoever is the target, the dealer gets the same cards.
                let dealer = self.draw_to(dealer::holds_on(finishes[target]), &mut next.clone());
                counts[target][finishes.iter().fold(0, |result, hand| 2 * result + usize::from(hand.beats(dealer)))] +=
                    1;
            }
        }
        counts.map(|counts| counts.map(|count| count as f32 / playouts.max(1) as f32))
    }

    fn load(&mut self, shoe: &Shoe) {
        self.values.clear();
        for (&count, value) in shoe.deck.iter().chain(&shoe.refill).zip((1..=10).cycle()) {
            self.values.resize(self.values.len() + usize::from(count), value);
        }
        self.in_deck = shoe.cards_in_deck();
    }

    #[inline]
    fn turn(&mut self, habit: Habit, next: &mut usize) -> Finish {
        match habit {
            Habit::Finished(finish) => finish,
            Habit::HoldsOn(limit) => self.draw_to(limit, next),
            Habit::CoinToss => {
                let hits = self.generator.next_u64().trailing_zeros() as usize;
                self.draw_while(next, |total, cards| (cards < 2 + hits) & (total < TURN_ENDS_AT))
            }
        }
    }

    #[inline]
    fn draw_to(&mut self, limit: u8, next: &mut usize) -> Finish {
        self.draw_while(next, |total, _| total < limit)
    }

    #[inline]
    fn draw_while(&mut self, next: &mut usize, hits: impl Fn(u8, usize) -> bool) -> Finish {
        let (mut total, mut cards) = (Total::default().with(self.card(*next)).with(self.card(*next + 1)), 2);
        while hits(total.value(), cards) {
            (total, cards) = (total.with(self.card(*next + cards)), cards + 1);
        }
        *next += cards;
        Finish::new(total, cards)
    }

    /// Shuffling a few cards beyond need keeps the generator out of the way of the hit-or-hold branch.
    #[inline]
    fn card(&mut self, place: usize) -> u8 {
        if place >= self.shuffled {
            self.shuffle_more();
        }
        self.values[place]
    }

    fn shuffle_more(&mut self) {
        let cards = self.values.len();
        for first in (self.shuffled..cards).step_by(4).take(3) {
            let mut fraction = self.generator.next_u64();
            for place in first..cards.min(first + 4) {
                let (end, offset) = (if place < self.in_deck { self.in_deck } else { cards }, &mut 0);
                (*offset, fraction) = crate::cards::scale(fraction, (end - place) as u64);
                self.values.swap(place, place + *offset as usize);
            }
        }
        self.shuffled += 12;
    }
}
