//! Choosing a deal number.

use jiff::civil::Date;

use crate::cards::{DealNumber, Dice};

/// The daily deal: the date as a number.
pub fn of_day(day: Date) -> DealNumber {
    let [year, month, day] = [day.year(), day.month().into(), day.day().into()].map(|n| u32::from(n.unsigned_abs()));
    (year * 10_000 + month * 100 + day).into()
}

/// A random deal, which is short enough to pass on and is never a daily deal.
pub fn fresh(dice: &mut Dice) -> DealNumber {
    nine_digits(dice).into()
}

pub(super) fn nine_digits(dice: &mut Dice) -> u32 {
    100_000_000 + (dice.fraction() * 900_000_000.0) as u32
}
