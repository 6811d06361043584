//! The story of a round, for front ends to tell.

use super::settlement::TURN_ENDS_AT;
use super::{Action, Actor, Bet, Game, Hunt, Seat, Waiting};
use crate::cards::Hand;

/// Something that happened at the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A turn begins.
    TurnStarted(Actor),
    /// A player bet.
    Bet(Seat, Bet),
    /// The dealer chose its target, by this strategy.
    Targeted(Seat, Hunt),
    /// The deck ran out and was shuffled, during the deal that comes next.
    Shuffled,
    /// The hand after its first two cards, or after a hit.
    Dealt(Actor, Hand),
    /// A decision and its number, which counts from 1 in each turn.
    Decided(Actor, usize, Action),
    /// A turn is over, with this hand.
    TurnEnded(Actor, Hand),
    /// The bets were settled; [`Game::standing`] has the results.
    Settled,
}

impl Game {
    /// Everything that has happened in this round so far. A move only adds to the end.
    ///
    /// The hands tell the whole story, so play itself records nothing and simulations pay nothing.
    pub fn events(&self) -> Vec<Event> {
        let (mut events, mut on_table) = (Vec::new(), 0);
        for actor in Actor::ALL {
            events.push(Event::TurnStarted(actor));
            events.extend(match actor {
                Actor::Player(seat) => self.bet(seat).map(|bet| Event::Bet(seat, bet)),
                Actor::Dealer => self.target().map(|seat| Event::Targeted(seat, self.hunt())),
            });
            let hand = self.hand(actor);
            let cards = hand.cards();
            for count in 2..=cards.len() {
                let first_new = if count == 2 { 0 } else { count - 1 };
                events.extend((count > 2).then(|| Event::Decided(actor, count - 2, Action::Hit)));
                let new_cards = on_table + first_new..on_table + count;
                events.extend(self.shuffled_after().filter(|at| new_cards.contains(at)).map(|_| Event::Shuffled));
                events.push(Event::Dealt(actor, Hand::of(cards[..count].iter().copied())));
            }
            if matches!(self.waiting(), Waiting::Bet(seat) | Waiting::Action(seat) if actor == seat.into()) {
                return events;
            }
            events.extend((hand.total() < TURN_ENDS_AT).then(|| Event::Decided(actor, cards.len() - 1, Action::Hold)));
            events.push(Event::TurnEnded(actor, hand));
            on_table += cards.len();
        }
        events.push(Event::Settled);
        events
    }
}
