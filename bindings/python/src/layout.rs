//! The shape of a game's observations and actions.

use std::ops::{Range, RangeInclusive};

use blackjack::cards::Card;
use pyo3::PyResult;

use crate::episode::ActionNumber;
use crate::value_error;

/// A named stretch of an observation. Every entry is a whole number.
pub struct Field {
    pub name: &'static str,
    pub start: usize,
    pub end: usize,
    pub bounds: RangeInclusive<i32>,
}

impl Field {
    pub const fn first(name: &'static str, len: usize, bounds: RangeInclusive<i32>) -> Self {
        Self { name, start: 0, end: len, bounds }
    }

    /// The field that comes after this one.
    pub const fn then(&self, name: &'static str, len: usize, bounds: RangeInclusive<i32>) -> Self {
        Self { name, start: self.end, end: self.end + len, bounds }
    }

    pub const fn range(&self) -> Range<usize> {
        self.start..self.end
    }
}

pub struct Layout {
    pub fields: &'static [Field],
    /// The length of an observation.
    pub width: usize,
    pub actions: usize,
}

impl Layout {
    pub fn action(&self, number: i128) -> PyResult<ActionNumber> {
        let action = ActionNumber::try_from(number).ok().filter(|&action| usize::from(action) < self.actions);
        action.ok_or_else(|| value_error(format!("{number} is not an action: use 0 to {}", self.actions - 1)))
    }

    pub fn check_bounds(&self, observation: &[f32]) -> PyResult<()> {
        for field in self.fields {
            let fits = |number: f32| number.fract() == 0.0 && field.bounds.contains(&(number as i32));
            if let Some(misfit) = observation[field.range()].iter().find(|&&number| !fits(number)) {
                let (name, low, high) = (field.name, field.bounds.start(), field.bounds.end());
                return Err(value_error(format!("`{name}` holds whole numbers from {low} to {high}, not {misfit}")));
            }
        }
        Ok(())
    }

    /// Checks an observation against the one that its own cards give.
    pub fn check_same(&self, given: &[f32], rebuilt: &[f32]) -> PyResult<()> {
        match self.fields.iter().find(|field| given[field.range()] != rebuilt[field.range()]) {
            Some(field) => Err(value_error(format!("`{}` does not agree with the other fields", field.name))),
            None => Ok(()),
        }
    }
}

pub fn check_one_each(actions: usize, games: usize) -> PyResult<()> {
    if actions == games { Ok(()) } else { Err(value_error(format!("expected {games} actions, not {actions}"))) }
}

/// Makes up cards for an observation's values, since no rule looks at a suit or tells a king from a ten.
pub struct SpareCards(Vec<Card>);

impl SpareCards {
    pub fn of_one_deck() -> Self {
        Self(Card::all().collect())
    }

    /// A card that has not been taken yet, or `None` for the value 0.
    pub fn take(&mut self, value: f32) -> PyResult<Option<Card>> {
        if value == 0.0 {
            return Ok(None);
        }
        let too_many = || value_error(format!("there are more cards of value {value} than one deck has"));
        let place = self.0.iter().rposition(|card| card.value() == value as u8).ok_or_else(too_many)?;
        Ok(Some(self.0.remove(place)))
    }

    /// The cards that are neither taken nor among the `unseen` counts.
    pub fn beyond(&self, unseen: &[f32]) -> impl Iterator<Item = Card> {
        let by_value = self.0.chunk_by(|card, next| card.value() == next.value());
        by_value.flat_map(|cards| cards.iter().copied().skip(unseen[usize::from(cards[0].value()) - 1] as usize))
    }
}
