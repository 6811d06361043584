//! The system's clock and time zone.

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;

use blackjack::history::Clock;

/// The real time, in this computer's time zone.
pub struct SystemClock;

impl Clock for SystemClock {
    fn now(&self) -> Timestamp {
        Timestamp::now()
    }

    fn local(&self, moment: Timestamp) -> DateTime {
        TimeZone::system().to_datetime(moment)
    }
}
