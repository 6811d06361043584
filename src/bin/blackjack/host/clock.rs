//! The system's clock and time zone.

use blackjack::history::Clock;
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;

pub struct SystemClock;

impl Clock for SystemClock {
    fn now(&self) -> Timestamp {
        Timestamp::now()
    }

    fn local(&self, moment: Timestamp) -> DateTime {
        TimeZone::system().to_datetime(moment)
    }
}
