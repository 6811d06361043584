//! The browser's time and time zone.

use blackjack::history::Clock;
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    type Date;

    #[wasm_bindgen(static_method_of = Date)]
    fn now() -> f64;

    #[wasm_bindgen(constructor)]
    fn new(milliseconds: f64) -> Date;

    #[wasm_bindgen(method, js_name = getTimezoneOffset)]
    fn minutes_behind_utc(this: &Date) -> f64;
}

pub struct BrowserClock;

impl Clock for BrowserClock {
    fn now(&self) -> Timestamp {
        Timestamp::from_millisecond(Date::now() as i64).unwrap_or_default()
    }

    fn local(&self, moment: Timestamp) -> DateTime {
        let behind = Date::new(moment.as_millisecond() as f64).minutes_behind_utc();
        Offset::from_seconds((behind * -60.0) as i32).unwrap_or(Offset::UTC).to_datetime(moment)
    }
}
