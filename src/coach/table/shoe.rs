//! The cards that can still be dealt in this round.
//!
//! The coach does not know their order, and suits do not matter, so it only counts the cards of each value.

use enum_map::{Enum, EnumMap};

use crate::cards::Unseen;
use crate::table::{Position, Seat};

/// The most points that four hands can use in a round. Each takes its last card on 20 or less, so it holds at most 30.
const MAX_POINTS_IN_A_ROUND: u32 = 120;

/// The value of a card in blackjack. The picture cards count as tens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Enum)]
pub(super) enum CardValue {
    Ace = 1,
    Two,
    Three,
    Four,
    Five,
    Six,
    Seven,
    Eight,
    Nine,
    Ten,
}

impl CardValue {
    pub(super) const ALL: [Self; 10] = [
        Self::Ace,
        Self::Two,
        Self::Three,
        Self::Four,
        Self::Five,
        Self::Six,
        Self::Seven,
        Self::Eight,
        Self::Nine,
        Self::Ten,
    ];

    /// The value as a number from 1 to 10. An ace is 1.
    #[inline]
    pub(super) const fn points(self) -> u8 {
        self as u8
    }
}

/// An array indexed by [`CardValue`].
pub(super) type PerCardValue<T> = EnumMap<CardValue, T>;

/// Cards in an unknown order, stored as the number of cards of each value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Pile(pub(super) PerCardValue<u16>);

impl Pile {
    /// How many cards the pile has.
    pub(super) fn len(&self) -> usize {
        self.0.values().sum::<u16>().into()
    }

    pub(super) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Each card value that the pile has at least one of, lowest first, with its count.
    pub(super) fn counts(&self) -> impl Iterator<Item = (CardValue, u16)> {
        self.0.iter().map(|(value, &count)| (value, count)).filter(|&(_, count)| count > 0)
    }

    /// The chance that the pile's top card has each value. All are zero if the pile is empty.
    pub(super) fn chances(&self) -> PerCardValue<f32> {
        let chance_per_card = 1.0 / self.len().max(1) as f32;
        self.0.map(|_, count| f32::from(count) * chance_per_card)
    }

    /// The pile after one card of this value is removed. The pile must have such a card.
    pub(super) fn without(mut self, value: CardValue) -> Self {
        self.0[value] -= 1;
        self
    }
}

impl FromIterator<CardValue> for Pile {
    /// Counts how many of the `cards` have each value.
    fn from_iter<I: IntoIterator<Item = CardValue>>(cards: I) -> Self {
        let mut pile = Self::default();
        for value in cards {
            pile.0[value] += 1;
        }
        pile
    }
}

impl From<Unseen> for Pile {
    fn from(unseen: Unseen) -> Self {
        Self(PerCardValue::from_array(unseen.counts()))
    }
}

impl From<Pile> for Unseen {
    fn from(pile: Pile) -> Self {
        Self(pile.0.into_array())
    }
}

/// The cards that can still be dealt in this round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Shoe {
    /// The cards left in the current deck.
    pub(super) deck: Pile,
    /// The cards that are shuffled into a new deck if the current one runs out. These are the cards of earlier rounds,
    /// so they are already known.
    pub(super) refill: Pile,
}

impl Shoe {
    /// The shoe at `position`. The deck is the unseen cards, and the refill is every other card that is not on the
    /// table.
    pub(super) fn of(position: &Position) -> Self {
        let deck = Pile::from(position.unseen());
        let on_table = Seat::ALL.into_iter().flat_map(|seat| position.player(seat).hand().cards()).copied();
        let off_table = Pile::from(Unseen::full_deck_without(on_table));
        let refill = Pile(off_table.0.map(|value, count| count.saturating_sub(deck.0[value])));
        let points = |pile: Pile| pile.counts().map(|(value, count)| u32::from(count) * value as u32).sum::<u32>();
        // Only a stacked deck can leave too few cards for a round.
        let may_run_out = points(deck) + points(refill) < MAX_POINTS_IN_A_ROUND;
        Self { deck, refill: if may_run_out { Unseen::FULL_DECK.into() } else { refill } }
    }

    /// The pile that the next card comes from: the deck, or the refill once the deck is empty.
    pub(super) fn current_pile(&self) -> Pile {
        if self.deck.is_empty() { self.refill } else { self.deck }
    }

    /// The cards that are in this shoe but no longer in the `later` one, lowest first.
    pub(super) fn cards_drawn_until(&self, later: &Self) -> impl Iterator<Item = CardValue> + use<> {
        let count = |shoe: &Self, value| shoe.deck.0[value] + shoe.refill.0[value];
        let drawn = PerCardValue::from_fn(|value| count(self, value) - count(later, value));
        drawn.into_iter().flat_map(|(value, count)| std::iter::repeat_n(value, count.into()))
    }

    /// The shoe after a card of this value is drawn from it.
    pub(super) fn without(self, value: CardValue) -> Self {
        if self.deck.is_empty() {
            Self { refill: self.refill.without(value), ..self }
        } else {
            Self { deck: self.deck.without(value), ..self }
        }
    }
}
