//! Choosing a deal number.

use jiff::civil::Date;

use crate::cards::{DealNumber, Dice};

/// The daily deal of a day. Its number is the date's digits, as in 20261225.
pub fn of_day(day: Date) -> DealNumber {
    let year = u32::from(day.year().unsigned_abs());
    let month = u32::from(day.month().unsigned_abs());
    let day_of_month = u32::from(day.day().unsigned_abs());
    (year * 10_000 + month * 100 + day_of_month).into()
}

/// A random deal. Its nine digits are few enough to pass on, and too many to be a daily deal.
pub fn fresh(dice: &mut Dice) -> DealNumber {
    nine_digits(dice).into()
}

/// A random number with exactly nine digits.
pub(super) fn nine_digits(dice: &mut Dice) -> u32 {
    100_000_000 + (dice.fraction() * 900_000_000.0) as u32
}
