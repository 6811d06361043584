//! The library's site, for `worker/worker.js` to call. `docs/web.md` describes the whole.

#![cfg(target_family = "wasm")]

mod clock;
mod file;

use std::sync::Arc;

use blackjack::coach::assets;
use blackjack::history::GameStore;
use blackjack::history::storage::journal::Journal;
use blackjack::learning::review::Pool;
use blackjack::site::{self, Body, Hosting, Method, Request, Response};
use wasm_bindgen::prelude::*;

use self::clock::BrowserClock;
use self::file::GamesFile;

/// The pages, over the games that this browser keeps.
#[wasm_bindgen]
pub struct Site(site::Site);

/// A response, after any redirects.
#[wasm_bindgen(getter_with_clone)]
pub struct Answer {
    /// As in HTTP.
    pub status: u16,
    /// Where the redirects led.
    pub address: String,
    /// The whole body.
    pub text: String,
    /// The name to save it under, if it is a download.
    pub file: Option<String>,
}

#[wasm_bindgen]
impl Site {
    /// `home` is as in [`Hosting::Static`], and `seed` is random. The file of games must be open.
    #[wasm_bindgen(constructor)]
    pub fn new(home: String, seed: u64) -> Self {
        let mut store = GameStore::new(Box::new(Journal::new(GamesFile)), Arc::new(BrowserClock), seed);
        store.check_writable();
        Self(site::Site::new(store.into(), Hosting::Static { home }, Pool::SINGLE))
    }

    /// A request with a body is a POST. The file of games must be open.
    pub fn respond(&self, address: String, body: Option<Vec<u8>>) -> Answer {
        self.0.pause_reviews();
        let method = if body.is_some() { Method::Post } else { Method::Get };
        let response = self.0.respond(Request { method, address: &address, body: &mut &body.unwrap_or_default()[..] });
        match response.header("location") {
            Some(next) => self.respond(next.into(), None),
            None => self.answer(address, response),
        }
    }

    /// Takes a step of the review that the latest request asked for. Returns whether there was one.
    pub fn work(&self) -> bool {
        self.0.work()
    }

    fn answer(&self, address: String, response: Response) -> Answer {
        let file = response.header("content-disposition").and_then(|header| header.split('"').nth(1)).map(Into::into);
        let text = match response.body {
            Body::Whole(text) => Ok(text),
            Body::Pieces(pieces) => pieces.collect(),
        };
        match text {
            Ok(text) => Answer { status: response.status, address, text, file },
            Err(error) => self.answer(address, self.0.host_failure(error)),
        }
    }
}

/// Without this, a panic would reach the page as the one word "unreachable".
#[wasm_bindgen(start)]
fn throw_panics() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}

/// Takes in `coach.bin`. Returns whether it was whole.
#[wasm_bindgen(js_name = supplyCoachData)]
pub fn supply_coach_data(bytes: Vec<u8>) -> bool {
    assets::supply_coach_data(bytes)
}

/// Runs the storage suite over the open file of games, which it empties. A failure is thrown.
#[cfg(feature = "storage-suite")]
#[wasm_bindgen(js_name = runStorageSuite)]
pub fn run_storage_suite() -> Result<(), String> {
    use blackjack::history::storage::journal::JournalFile;
    use blackjack::history::storage::suite;

    for test in suite::ALL {
        GamesFile.write_from(0, &[])?;
        test(&mut Journal::new(GamesFile)).map_err(|error| error.to_string())?;
    }
    Ok(())
}
