//! The time, which each front end supplies.

use jiff::civil::{Date, DateTime};
use jiff::{SignedDuration, Timestamp};

/// Tells the time. Tests use a clock of their own.
pub trait Clock: Send + Sync {
    fn now(&self) -> Timestamp;

    /// The date and time of `moment` in the player's time zone.
    fn local(&self, moment: Timestamp) -> DateTime;

    /// The latest date that a game can truly have. Two computers' clocks may differ a little, but a later date comes
    /// from a wrong clock.
    fn latest_true_date(&self) -> Timestamp {
        self.now().checked_add(SignedDuration::from_mins(5)).unwrap_or(Timestamp::MAX)
    }

    /// The current date in the player's time zone.
    fn today(&self) -> Date {
        self.local(self.now()).date()
    }
}
