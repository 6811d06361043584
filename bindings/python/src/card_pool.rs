//! Choosing real cards for the card values in an observation.

use blackjack::cards::Card;
use pyo3::PyResult;

use crate::arguments::value_error;

/// The cards of one deck that have not been used yet, sorted by value.
///
/// An observation holds only values. Any card of the right value will do, because no rule looks at a suit or tells a
/// king from a ten.
pub struct CardPool(Vec<Card>);

impl CardPool {
    pub fn full_deck() -> Self {
        Self(Card::all().collect())
    }

    /// Removes and returns a card of this value, or raises `ValueError` if none is left. The value 0 means "no card",
    /// and gives `None`.
    pub fn take(&mut self, value: f32) -> PyResult<Option<Card>> {
        if value == 0.0 {
            return Ok(None);
        }
        match self.0.iter().rposition(|card| card.value() == value as u8) {
            Some(index) => Ok(Some(self.0.remove(index))),
            None => Err(value_error(format!("there are more cards of value {value} than one deck has"))),
        }
    }

    /// The cards left in the pool after setting the unseen cards aside. `unseen_counts` says how many cards of each
    /// value to set aside, from aces to tens.
    pub fn without_unseen(&self, unseen_counts: &[f32]) -> impl Iterator<Item = Card> {
        let groups_by_value = self.0.chunk_by(|card, next| card.value() == next.value());
        groups_by_value.flat_map(|cards| {
            let unseen_count = unseen_counts[usize::from(cards[0].value()) - 1];
            cards.iter().copied().skip(unseen_count as usize)
        })
    }
}
