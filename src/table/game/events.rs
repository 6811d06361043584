//! Working out the events of a round from its cards. Play records no events, so simulations pay nothing for them.

use std::ops::Range;

use super::{Game, Waiting};
use crate::cards::Hand;
use crate::table::settlement::TURN_ENDS_AT;
use crate::table::{Action, Actor, Event};

impl Game {
    /// Everything that has happened in this round so far. A move only adds events to the end.
    ///
    /// The events are worked out from the hands on each call. Play itself records nothing, which keeps simulations
    /// fast.
    pub fn events(&self) -> Vec<Event> {
        let mut events = Vec::new();
        let mut earlier_cards = 0;
        for actor in Actor::ALL {
            events.push(Event::TurnStarted(actor));
            if let Some(event) = self.bet_or_target_event(actor) {
                events.push(event);
            }
            let hand = self.hand(actor);
            self.push_card_events(&mut events, actor, &hand, earlier_cards);

            let is_still_playing =
                matches!(self.waiting, Waiting::Bet(seat) | Waiting::Action(seat) if actor == seat.into());
            if is_still_playing {
                return events;
            }
            if hand.total() < TURN_ENDS_AT {
                let hits = hand.cards().len() - 2;
                events.push(Event::Decided(actor, hits + 1, Action::Hold));
            }
            events.push(Event::TurnEnded(actor, hand));
            earlier_cards += hand.cards().len();
        }
        events.push(Event::Settled);
        events
    }

    /// The event that comes before `actor`'s cards, if it has happened: a player's bet, or the dealer's choice of
    /// target.
    fn bet_or_target_event(&self, actor: Actor) -> Option<Event> {
        match actor {
            Actor::Player(seat) => self.bet(seat).map(|bet| Event::Bet(seat, bet)),
            Actor::Dealer => self.target().map(|seat| Event::Targeted(seat, self.hunt())),
        }
    }

    /// Appends the events by which `actor` got `hand`: the first two cards, each hit, and any shuffle among them.
    /// `earlier_cards` is how many cards were on the table before this hand.
    fn push_card_events(&self, events: &mut Vec<Event>, actor: Actor, hand: &Hand, earlier_cards: usize) {
        let cards = hand.cards();
        let mut old_size = 0;
        for size in 2..=cards.len() {
            let hits = size - 2;
            if hits > 0 {
                events.push(Event::Decided(actor, hits, Action::Hit));
            }
            if self.was_shuffled_to_deal(earlier_cards + old_size..earlier_cards + size) {
                events.push(Event::Shuffled);
            }
            events.push(Event::Dealt(actor, Hand::from_dealt(cards[..size].iter().copied())));
            old_size = size;
        }
    }

    /// Whether the deck ran out and was shuffled just before one of the cards at these indices of [`Self::on_table`].
    fn was_shuffled_to_deal(&self, indices: Range<usize>) -> bool {
        self.deck.shuffled_after().is_some_and(|index| indices.contains(&index))
    }
}
