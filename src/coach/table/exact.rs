//! Exact chances for a player who is sure to be the target.
//!
//! The dealer stops only level or ahead, so such a player wins just when the dealer goes bust. The
//! rivals' cards can be ignored: unseen cards are as random after their turns as before.

use rustc_hash::FxHashMap;

use super::rivals::Rivals;
use super::shoe::{CardValue, Pile};
use super::turn::{Stage, Turn};
use crate::cards::Total;
use crate::table::settlement::{Finish, TURN_ENDS_AT};
use crate::table::{Bet, dealer};

/// The mover's chances of winning the round.
pub(super) struct ExactWins {
    /// By holding, at each stage of the turn.
    pub(super) by_holding: Vec<f64>,
    /// By hitting at its start, and playing on to win.
    pub(super) by_hitting: f64,
}

impl ExactWins {
    /// `None` unless the mover is sure to be the target and the deck is sure to last the round.
    pub(super) fn of(turn: &Turn, rivals: &Rivals, bet: Bet) -> Option<Self> {
        let start = &turn.stages[turn.start()];
        if !rivals.is_mover_sure_target(bet) || start.shoe.deck.len() < most_cards_needed(start, rivals) {
            return None;
        }
        let (mut dealer, mut by_holding, mut best, mut by_hitting) = (Dealer::default(), vec![], vec![], 0.0);
        for (stage, draws) in turn.stages.iter().zip(&turn.draws) {
            // A draw's own chance is rounded, so it is worked out again.
            let after_draws = stage.shoe.deck.counts().zip(draws).map(|((_, count), draw)| {
                f64::from(count) * best[draw.leads_to as usize] / stage.shoe.deck.len() as f64
            });
            by_hitting = after_draws.sum();
            let holding = dealer.chance_of_losing_to(stage.finish(), stage.shoe.deck, Total::default(), 0);
            by_holding.push(holding);
            best.push(holding.max(by_hitting));
        }
        Some(Self { by_holding, by_hitting })
    }
}

/// Each hand takes its last card on 20 or less, and the lowest cards go furthest.
fn most_cards_needed(start: &Stage, rivals: &Rivals) -> usize {
    let hands = rivals.still_to_play() as u16 + 2;
    let (mut cards, mut points) = (hands, u16::from(TURN_ENDS_AT - 1) * hands - u16::from(start.total.hard));
    for (value, count) in start.shoe.deck.counts() {
        let taken = count.min(points / u16::from(value.points()));
        (cards, points) = (cards + taken, points - taken * u16::from(value.points()));
    }
    cards.into()
}

/// Plays the dealer's hand in every way, and remembers what it has worked out.
#[derive(Default)]
struct Dealer(FxHashMap<(Pile, Total, Finish), f64>);

impl Dealer {
    /// From a dealer's hand that has this total and this many cards so far.
    fn chance_of_losing_to(&mut self, target: Finish, deck: Pile, total: Total, cards: usize) -> f64 {
        if target == Finish::BUST || (cards >= 2 && total.value() >= dealer::holds_on(target)) {
            return target.beats(Finish::new(total, cards)).into();
        }
        // From two cards on, how many the dealer has no longer matters.
        let key = (cards >= 2).then_some((deck, total, target));
        if let Some(&known) = key.and_then(|key| self.0.get(&key)) {
            return known;
        }
        let after = |(value, count): (CardValue, u16)| {
            f64::from(count)
                * self.chance_of_losing_to(target, deck.without(value), total.with(value.points()), cards + 1)
        };
        let chance = deck.counts().map(after).sum::<f64>() / deck.len() as f64;
        self.0.extend(key.map(|key| (key, chance)));
        chance
    }
}
