//! The time, which each front end supplies.

use jiff::Timestamp;
use jiff::civil::{Date, DateTime};

/// Tells the time. Tests use a clock of their own.
pub trait Clock: Send + Sync {
    fn now(&self) -> Timestamp;

    /// The date and time of `moment` in the player's time zone.
    fn local(&self, moment: Timestamp) -> DateTime;

    /// The current date in the player's time zone.
    fn today(&self) -> Date {
        self.local(self.now()).date()
    }
}
