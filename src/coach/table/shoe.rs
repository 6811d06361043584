//! The cards that can still come in this round.

use enum_map::{Enum, EnumMap};

use crate::cards::Unseen;
use crate::table::{Position, Seat};

/// More points than four hands can hold: each stops by 20 and one more card.
const ENOUGH_POINTS: u32 = 120;

/// What a card counts. The picture cards are tens.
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

    /// With an ace as 1.
    #[inline]
    pub(super) const fn points(self) -> u8 {
        self as u8
    }
}

pub(super) type PerValue<T> = EnumMap<CardValue, T>;

/// Cards in no known order: how many there are of each value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Pile(pub(super) PerValue<u16>);

impl Pile {
    pub(super) fn len(&self) -> usize {
        self.0.values().sum::<u16>().into()
    }

    pub(super) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The values that are in the pile, with their counts.
    pub(super) fn counts(&self) -> impl Iterator<Item = (CardValue, u16)> {
        self.0.iter().map(|(value, &count)| (value, count)).filter(|&(_, count)| count > 0)
    }

    /// Each value's chance of being on top; all zero if there are no cards.
    pub(super) fn chances(&self) -> PerValue<f32> {
        let each = 1.0 / self.len().max(1) as f32;
        self.0.map(|_, count| f32::from(count) * each)
    }

    /// The pile less one of its cards.
    pub(super) fn without(mut self, value: CardValue) -> Self {
        self.0[value] -= 1;
        self
    }
}

impl FromIterator<CardValue> for Pile {
    fn from_iter<I: IntoIterator<Item = CardValue>>(cards: I) -> Self {
        let mut pile = Self::default();
        cards.into_iter().for_each(|value| pile.0[value] += 1);
        pile
    }
}

impl From<Unseen> for Pile {
    fn from(unseen: Unseen) -> Self {
        Self(PerValue::from_array(unseen.counts()))
    }
}

impl From<Pile> for Unseen {
    fn from(pile: Pile) -> Self {
        Self(pile.0.into_array())
    }
}

/// The deck, and the cards that would replace it. By then the whole deck would be on the table, so
/// they are known now: they are the cards of earlier rounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Shoe {
    pub(super) deck: Pile,
    pub(super) refill: Pile,
}

impl Shoe {
    pub(super) fn of(position: &Position) -> Self {
        let deck = Pile::from(position.unseen());
        let shown = Seat::ALL.into_iter().flat_map(|seat| position.player(seat).hand().cards()).copied();
        let off_table = Pile::from(Unseen::without(shown));
        let refill = Pile(off_table.0.map(|value, count| count.saturating_sub(deck.0[value])));
        let points = |pile: Pile| pile.counts().map(|(value, count)| u32::from(count) * value as u32).sum::<u32>();
        // Only a stacked deck can come up short.
        let is_short = points(deck) + points(refill) < ENOUGH_POINTS;
        Self { deck, refill: if is_short { Unseen::FULL_DECK.into() } else { refill } }
    }

    /// The pile that the next card comes from.
    pub(super) fn in_use(&self) -> Pile {
        if self.deck.is_empty() { self.refill } else { self.deck }
    }

    /// The cards that have been drawn from this shoe if it has become `later`.
    pub(super) fn drawn_to_leave(&self, later: &Self) -> impl Iterator<Item = CardValue> + use<> {
        let count = |shoe: &Self, value| shoe.deck.0[value] + shoe.refill.0[value];
        let drawn = PerValue::from_fn(|value| count(self, value) - count(later, value));
        drawn.into_iter().flat_map(|(value, count)| std::iter::repeat_n(value, count.into()))
    }

    /// The shoe after the next card, which has this value.
    pub(super) fn without(self, value: CardValue) -> Self {
        if self.deck.is_empty() {
            Self { refill: self.refill.without(value), ..self }
        } else {
            Self { deck: self.deck.without(value), ..self }
        }
    }
}
