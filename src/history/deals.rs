//! Choosing a deal number, and the days of the daily deals.

use std::ops::RangeInclusive;

use jiff::civil::Date;
use jiff::tz::Offset;

use super::clock::Clock;
use crate::cards::{Deal, DealNumber, Dice};

/// The years whose dates name a deal. A number such as 10000101 is far more likely to be just a number.
const DAILY_YEARS: RangeInclusive<u64> = 2020..=2199;
/// The time zones in which a day begins first, and ends last.
const FIRST_ZONE: Offset = Offset::constant(14);
const LAST_ZONE: Offset = Offset::constant(-12);

/// The daily deal of a day. Its number is the date's digits, as in 20261225.
pub fn of_day(day: Date) -> DealNumber {
    let year = u32::from(day.year().unsigned_abs());
    let month = u32::from(day.month().unsigned_abs());
    let day_of_month = u32::from(day.day().unsigned_abs());
    (year * 10_000 + month * 100 + day_of_month).into()
}

/// The day whose daily deal `deal` is, if there is one.
pub fn day_of(deal: &Deal) -> Option<Date> {
    let number = deal.number().get();
    let year = number / 10_000;
    if !DAILY_YEARS.contains(&year) || !deal.stack().is_empty() {
        return None;
    }
    Date::new(year as i16, (number / 100 % 100) as i8, (number % 100) as i8).ok()
}

/// Whether the daily deal of `day` can be begun now and count for that day, because it is that day somewhere in the
/// world. So a friend's link from another time zone counts, and a flight cannot skip a day.
pub fn is_open(day: Date, clock: &dyn Clock) -> bool {
    let now = clock.now();
    (LAST_ZONE.to_datetime(now).date()..=FIRST_ZONE.to_datetime(now).date()).contains(&day)
}

/// Whether `deal` is the daily deal of a day that [`is_open`].
pub fn is_open_daily(deal: &Deal, clock: &dyn Clock) -> bool {
    day_of(deal).is_some_and(|day| is_open(day, clock))
}

/// A random deal. Its nine digits are few enough to pass on, and too many to be a daily deal.
pub fn fresh(dice: &mut Dice) -> DealNumber {
    nine_digits(dice).into()
}

/// A random number with exactly nine digits.
pub(super) fn nine_digits(dice: &mut Dice) -> u32 {
    100_000_000 + (dice.fraction() * 900_000_000.0) as u32
}
