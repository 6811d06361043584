//! The browser's time and time zone.

use blackjack::history::Clock;
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// JavaScript's `Date`.
    type Date;

    /// The current time, in milliseconds since the start of 1970.
    #[wasm_bindgen(static_method_of = Date)]
    fn now() -> f64;

    #[wasm_bindgen(constructor)]
    fn new(milliseconds: f64) -> Date;

    /// How many minutes the browser's time zone is behind UTC at this moment.
    #[wasm_bindgen(method, js_name = getTimezoneOffset)]
    fn minutes_behind_utc(this: &Date) -> f64;
}

/// A clock that asks JavaScript for the time and the time zone, which WebAssembly cannot read by itself.
pub struct BrowserClock;

impl Clock for BrowserClock {
    fn now(&self) -> Timestamp {
        Timestamp::from_millisecond(Date::now() as i64).unwrap_or_default()
    }

    /// The date and time that `moment` has in the browser's time zone.
    fn local(&self, moment: Timestamp) -> DateTime {
        let minutes_behind = Date::new(moment.as_millisecond() as f64).minutes_behind_utc();
        let seconds_ahead = (minutes_behind * -60.0) as i32;
        Offset::from_seconds(seconds_ahead).unwrap_or(Offset::UTC).to_datetime(moment)
    }
}
