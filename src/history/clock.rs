//! The time, which the host supplies.

use jiff::Timestamp;
use jiff::civil::{Date, DateTime};

pub trait Clock: Send + Sync {
    fn now(&self) -> Timestamp;

    /// What the player's calendar and wall clock showed at `moment`.
    fn local(&self, moment: Timestamp) -> DateTime;

    fn today(&self) -> Date {
        self.local(self.now()).date()
    }
}
