//! Exact chances of winning for a player who is sure to be the dealer's target.
//!
//! The dealer hits until it is level with its target or ahead, so the target wins only if the dealer goes bust. The
//! rivals' cards can be ignored, because the unseen cards are just as random after their turns as before. That leaves
//! few enough cases to try them all.

use rustc_hash::FxHashMap;

use super::rivals::Rivals;
use super::shoe::Pile;
use super::turn::{TurnGraph, TurnStage};
use crate::cards::Total;
use crate::table::settlement::{Finish, TURN_ENDS_AT};
use crate::table::{Bet, dealer};

/// The mover's exact chances of winning the round.
pub(super) struct ExactWinChances {
    /// The chance of winning by holding, indexed by stage of the turn.
    pub(super) by_holding: Vec<f64>,
    /// The chance of winning by hitting at the start of the turn, and then playing to win.
    pub(super) by_hitting: f64,
}

impl ExactWinChances {
    /// Computes the mover's exact chances of winning. Returns `None` unless the mover is sure to be the target and the
    /// deck is sure to last the round.
    pub(super) fn of(turn: &TurnGraph, rivals: &Rivals, bet: Bet) -> Option<Self> {
        let start = &turn.stages[turn.start_index()];
        if !rivals.is_mover_sure_target(bet) || start.shoe.deck.len() < max_cards_needed(start, rivals) {
            return None;
        }
        let mut dealer = DealerSolver::default();
        let mut by_holding = Vec::new();
        let mut by_best_action = Vec::new();
        // The start of the turn is the last stage, so its chance is the one that remains after the loop.
        let mut by_hitting = 0.0;
        for (stage, draws) in turn.stages.iter().zip(&turn.draws) {
            // A draw's own chance is only an `f32`, so the chance is computed again from the counts.
            let after_draws = stage.shoe.deck.counts().zip(draws).map(|((_, count), draw)| {
                f64::from(count) * by_best_action[draw.next_stage as usize] / stage.shoe.deck.len() as f64
            });
            by_hitting = after_draws.sum();
            let holding = dealer.chance_of_losing_to(stage.finish(), stage.shoe.deck, Total::default(), 0);
            by_holding.push(holding);
            by_best_action.push(holding.max(by_hitting));
        }
        Some(Self { by_holding, by_hitting })
    }
}

/// An upper limit on how many more cards this round can use.
///
/// Each unfinished hand takes its last card on 20 or less, and the most cards are used when the lowest come first.
fn max_cards_needed(start: &TurnStage, rivals: &Rivals) -> usize {
    // The mover's and the dealer's hands are unfinished too.
    let hands = rivals.count_still_to_play() as u16 + 2;
    // This starts with each hand's last card, and adds the cards that fit before those.
    let mut cards = hands;
    let mut points_left = u16::from(TURN_ENDS_AT - 1) * hands - u16::from(start.total.hard);
    for (value, count) in start.shoe.deck.counts() {
        let points = u16::from(value.points());
        let taken = count.min(points_left / points);
        cards += taken;
        points_left -= taken * points;
    }
    cards.into()
}

/// Plays the dealer's hand with every possible order of cards, and remembers the results.
#[derive(Default)]
struct DealerSolver {
    /// The results of [`Self::chance_of_losing_to`], by the deck, the dealer's total and the target's finish.
    cache: FxHashMap<(Pile, Total, Finish), f64>,
}

impl DealerSolver {
    /// The exact chance that the dealer loses to the `target` hand. So far the dealer has this many `cards` with this
    /// `total`, and it draws the rest from `deck`.
    fn chance_of_losing_to(&mut self, target: Finish, deck: Pile, total: Total, cards: usize) -> f64 {
        let has_two_cards = cards >= 2;
        if target == Finish::BUST || (has_two_cards && total.value() >= dealer::holds_on(target)) {
            return target.beats(Finish::new(total, cards)).into();
        }
        // The key leaves out the number of cards, which stops mattering once the dealer has two.
        let key = (deck, total, target);
        if has_two_cards && let Some(&cached) = self.cache.get(&key) {
            return cached;
        }
        let mut sum = 0.0;
        for (value, count) in deck.counts() {
            let new_total = total.with(value.points());
            sum += f64::from(count) * self.chance_of_losing_to(target, deck.without(value), new_total, cards + 1);
        }
        let chance = sum / deck.len() as f64;
        if has_two_cards {
            self.cache.insert(key, chance);
        }
        chance
    }
}
