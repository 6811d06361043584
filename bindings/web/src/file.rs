//! The file of saved games, which `worker/games-file.js` opens for each request.

use blackjack::history::storage::journal::JournalFile;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./games-file.js")]
extern "C" {
    /// An error that JavaScript throws.
    type Error;

    #[wasm_bindgen(method, getter)]
    fn message(this: &Error) -> String;

    /// Reads the file from the byte at `start` to its end.
    #[wasm_bindgen(catch, js_name = readFrom)]
    fn read_from(start: usize) -> Result<Vec<u8>, Error>;

    /// Replaces everything from the byte at `start` on with `bytes`.
    #[wasm_bindgen(catch, js_name = writeFrom)]
    fn write_from(start: usize, bytes: &[u8]) -> Result<(), Error>;
}

/// The file of saved games in the browser's storage. JavaScript does the reading and the writing.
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
