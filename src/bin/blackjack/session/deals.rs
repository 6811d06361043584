//! Choosing a deal number.

use anyhow::{Context, Result};
use blackjack::cards::DealNumber;
use jiff::civil::Date;

pub fn today() -> Date {
    jiff::ZonedDateTime::now().date()
}

/// The date as a number.
pub fn of_day(day: Date) -> DealNumber {
    let [year, month, day] = [day.year(), day.month().into(), day.day().into()].map(|n| u32::from(n.unsigned_abs()));
    (year * 10_000 + month * 100 + day).into()
}

pub fn daily() -> DealNumber {
    of_day(today())
}

/// A random deal of nine digits: short enough to pass on, and never a daily deal.
pub fn fresh() -> Result<DealNumber> {
    let random = getrandom::u32().context("the system gave no random number, so choose a deal with --deal")?;
    Ok((100_000_000 + random % 900_000_000).into())
}
