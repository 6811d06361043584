//! The library's site, as WebAssembly for `worker/worker.js` to call. `docs/web.md` describes the static site.

#![cfg(target_family = "wasm")]

mod clock;
mod file;

use std::sync::Arc;

use blackjack::coach::assets;
use blackjack::history::GameStore;
use blackjack::history::storage::journal::Journal;
use blackjack::learning::review::TaskRunner;
use blackjack::site::{self, Body, Hosting, Method, Request, Response};
use wasm_bindgen::prelude::*;

use self::clock::BrowserClock;
use self::file::GamesFile;

/// The web site over the games that are saved in this browser.
#[wasm_bindgen]
pub struct Site(site::Site);

/// A response, after any redirects.
#[wasm_bindgen(getter_with_clone)]
pub struct Answer {
    /// The HTTP status code.
    pub status: u16,
    /// The address that the last redirect led to.
    pub address: String,
    /// The whole body.
    pub text: String,
    /// The file name, if the response is a download.
    pub file: Option<String>,
}

#[wasm_bindgen]
impl Site {
    /// Opens the site at the address `home`. `seed` must be random, and the file of games must be open.
    #[wasm_bindgen(constructor)]
    pub fn new(home: String, seed: u64) -> Self {
        let mut store = GameStore::new(Box::new(Journal::new(GamesFile)), Arc::new(BrowserClock), seed);
        store.save_or_check_writable();
        Self(site::Site::new(store.into(), Hosting::Static { home }, TaskRunner::ONE_AT_A_TIME))
    }

    /// Answers a request, and follows redirects. A request with a body is a POST. The file of games must be open.
    pub fn respond(&self, address: String, body: Option<Vec<u8>>) -> Answer {
        self.0.pause_reviews();
        let method = if body.is_some() { Method::Post } else { Method::Get };
        let body = body.unwrap_or_default();
        let response = self.0.respond(Request { method, address: &address, body: &mut body.as_slice() });
        match response.header("location") {
            Some(next_address) => self.respond(next_address.into(), None),
            None => self.read_answer(address, response),
        }
    }

    /// Does one step of the review that the latest request asked for. Returns false if there was nothing to do.
    pub fn work(&self) -> bool {
        self.0.work()
    }

    /// Reads the whole body of a response into an `Answer`. If that fails, the answer is the error page.
    fn read_answer(&self, address: String, response: Response) -> Answer {
        // The header of a download is `attachment; filename="NAME"`.
        let file = response.header("content-disposition").and_then(|header| header.split('"').nth(1)).map(Into::into);
        let text = match response.body {
            Body::Whole(text) => Ok(text),
            Body::Pieces(pieces) => pieces.collect(),
        };
        match text {
            Ok(text) => Answer { status: response.status, address, text, file },
            Err(error) => self.read_answer(address, self.0.internal_error_response(error)),
        }
    }
}

/// Makes a panic throw its message to JavaScript. Otherwise the page would get only the word "unreachable".
#[wasm_bindgen(start)]
fn throw_panics() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}

/// Gives the coach the contents of `coach.bin`. Returns false if they are incomplete, or of another version.
#[wasm_bindgen(js_name = supplyCoachData)]
pub fn supply_coach_data(bytes: Vec<u8>) -> bool {
    assets::supply_coach_data(bytes)
}

/// Runs the storage tests on the open file of games, and throws if one fails. This erases the file's games.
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
