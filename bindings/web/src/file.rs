//! The file of games, which `worker/games-file.js` opens for each request.

use blackjack::history::storage::journal::JournalFile;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./games-file.js")]
extern "C" {
    type Error;

    #[wasm_bindgen(method, getter)]
    fn message(this: &Error) -> String;

    #[wasm_bindgen(catch, js_name = readFrom)]
    fn read_from(start: usize) -> Result<Vec<u8>, Error>;

    #[wasm_bindgen(catch, js_name = writeFrom)]
    fn write_from(start: usize, bytes: &[u8]) -> Result<(), Error>;
}

pub struct GamesFile;

impl JournalFile for GamesFile {
    const PLACE: &str = "this browser's storage";

    fn read_from(&mut self, start: usize) -> Result<Vec<u8>, String> {
        read_from(start).map_err(|error| error.message())
    }

    fn write_from(&mut self, start: usize, bytes: &[u8]) -> Result<(), String> {
        write_from(start, bytes).map_err(|error| error.message())
    }
}
