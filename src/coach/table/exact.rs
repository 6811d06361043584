//! Exact chances for a player who is sure to be the target.
//!
//! The dealer stops only level or ahead, so such a player wins just when the dealer goes bust. The
//! rivals' cards can be ignored: unseen cards are as random after their turns as before.

use rustc_hash::FxHashMap;

use super::rivals::Rivals;
use super::tree::Holding;
use crate::cards::Total;
use crate::table::settlement::{Finish, TURN_ENDS_AT};
use crate::table::{Bet, dealer};

type Deck = [u16; 10];

#[derive(Default)]
pub(super) struct Exact {
    hands: FxHashMap<Deck, f64>,
    dealers: FxHashMap<(Deck, Total, Finish), f64>,
}

impl Exact {
    /// A solver, if the mover is sure to be the target and the deck is sure to last the round.
    pub(super) fn if_possible(root: &Holding, rivals: &Rivals, bet: Bet) -> Option<Self> {
        // Each hand takes its last card on 20 or less, and the lowest cards go furthest.
        let other_hands = rivals.still_to_play() as u16 + 1;
        let mut pips = u16::from(TURN_ENDS_AT - 1) * (other_hands + 1) - u16::from(root.total.hard);
        let mut most_cards = other_hands + 1;
        for (value, &count) in (1..).zip(&root.shoe.deck) {
            let taken = count.min(pips / value);
            (pips, most_cards) = (pips - taken * value, most_cards + taken);
        }
        (rivals.mover_is_sure_target(bet) && root.shoe.cards_in_deck() >= most_cards.into()).then(Self::default)
    }

    /// The chance of winning by holding.
    pub(super) fn hold(&mut self, holding: &Holding) -> f64 {
        match holding.finish() {
            Finish::BUST => 0.0,
            finish => self.against_dealer(holding.shoe.deck, Total::default(), 0, finish),
        }
    }

    /// The chance of winning by hitting, and playing on to win.
    pub(super) fn hit(&mut self, holding: &Holding) -> f64 {
        over_draws(holding.shoe.deck, |value, _| {
            let next = holding.with(value, holding.shoe.without(value));
            if let Some(&known) = self.hands.get(&next.shoe.deck) {
                return known;
            }
            let best = self.hold(&next).max(if next.can_hit() { self.hit(&next) } else { 0.0 });
            self.hands.insert(next.shoe.deck, best);
            best
        })
    }

    fn against_dealer(&mut self, deck: Deck, dealer: Total, cards: usize, player: Finish) -> f64 {
        if cards >= 2 && dealer.value() >= dealer::holds_on(player) {
            return player.beats(Finish::new(dealer, cards)).into();
        }
        // From two cards on, how many the dealer has no longer matters.
        let key = (cards >= 2).then_some((deck, dealer, player));
        if let Some(&known) = key.and_then(|key| self.dealers.get(&key)) {
            return known;
        }
        let chance =
            over_draws(deck, |value, rest| self.against_dealer(rest, dealer.with(value as u8 + 1), cards + 1, player));
        self.dealers.extend(key.map(|key| (key, chance)));
        chance
    }
}

/// The average of `outcome` over the next card. It is given the card's value and the rest of the deck.
fn over_draws(deck: Deck, mut outcome: impl FnMut(usize, Deck) -> f64) -> f64 {
    let mut sum = 0.0;
    for value in (0..10).filter(|&value| deck[value] > 0) {
        let mut rest = deck;
        rest[value] -= 1;
        sum += f64::from(deck[value]) * outcome(value, rest);
    }
    sum / f64::from(deck.iter().sum::<u16>())
}
