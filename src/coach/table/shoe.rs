//! The cards that can still come in this round.

use crate::cards::Unseen;
use crate::table::{Position, Seat};

/// More than four hands can hold: each stops by 20 and one more card.
const ENOUGH_PIPS: u32 = 120;

/// The deck, and the cards that would replace it. By then the whole deck would be on the table, so
/// they are known now: the cards of earlier rounds. Values are indices, 0 for an ace to 9 for a ten.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Shoe {
    pub(super) deck: [u16; 10],
    pub(super) refill: [u16; 10],
}

impl Shoe {
    pub(super) fn of(position: &Position) -> Self {
        let deck = position.unseen().counts();
        let shown = Seat::ALL.into_iter().flat_map(|seat| position.player(seat).hand().cards()).copied();
        let off_table = Unseen::without(shown).counts();
        let refill = std::array::from_fn(|value| off_table[value].saturating_sub(deck[value]));
        let pips: u32 = (0..10).map(|value| u32::from(deck[value] + refill[value]) * (value as u32 + 1)).sum();
        // Only a stacked deck can come up short.
        Self { deck, refill: if pips < ENOUGH_PIPS { Unseen::FULL_DECK.counts() } else { refill } }
    }

    pub(super) fn cards_in_deck(&self) -> usize {
        self.deck.iter().sum::<u16>().into()
    }

    /// The counts that the next card is drawn from.
    pub(super) fn source(&self) -> &[u16; 10] {
        if self.deck == [0; 10] { &self.refill } else { &self.deck }
    }

    /// The shoe after a card of `value` is drawn from [`Self::source`].
    pub(super) fn without(mut self, value: usize) -> Self {
        let source = if self.deck == [0; 10] { &mut self.refill } else { &mut self.deck };
        source[value] -= 1;
        self
    }
}

/// Each value's share of `counts`; all zero if there are no cards.
pub(super) fn shares(counts: &[u16; 10]) -> [f32; 10] {
    let each = 1.0 / f32::from(counts.iter().sum::<u16>().max(1));
    counts.map(|count| f32::from(count) * each)
}
