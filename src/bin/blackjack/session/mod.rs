//! A person's game, as the terminal and the browser both play it.

mod solitaire;
mod table;

use anyhow::{Context, Result};
use blackjack::cards::DealNumber;

pub use self::solitaire::SolitaireSession;
pub use self::table::TableSession;

/// Today's deal: the local date as a number.
pub fn daily_deal() -> DealNumber {
    deal_of_day(jiff::ZonedDateTime::now().date())
}

pub fn deal_of_day(day: jiff::civil::Date) -> DealNumber {
    let [year, month, day] = [day.year(), day.month().into(), day.day().into()].map(|n| u32::from(n.unsigned_abs()));
    (year * 10_000 + month * 100 + day).into()
}

/// A random deal of nine digits: short enough to pass on, and never a daily deal.
pub fn fresh_deal() -> Result<DealNumber> {
    let random = getrandom::u32().context("the system gave no random number, so choose a deal with --deal")?;
    Ok((100_000_000 + random % 900_000_000).into())
}
