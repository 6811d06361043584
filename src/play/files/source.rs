//! A file on its way in: one JSON object, within limits of size.

use std::cell::Cell;
use std::io::{self, BufRead, BufReader, Read};

use serde::de::DeserializeSeed;
use serde_json::error::Category;

use super::FileError;
use crate::json;

/// Room for over half a million rounds.
const MAX_GAME: u64 = 64 << 20;
/// Room for about ten million games of solitaire.
pub const MAX_FILE: u64 = 4 << 30;

/// How many bytes have been read, in all and of the game in hand.
#[derive(Default)]
pub(super) struct Meter {
    file: Cell<u64>,
    game: Cell<u64>,
}

impl Meter {
    pub(super) fn next_game(&self) {
        self.game.set(0);
    }
}

struct Metered<'a, R>(R, &'a Meter);

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (count, Meter { file, game }) = (self.0.read(buffer)?, self.1);
        file.update(|bytes| bytes + count as u64);
        game.update(|bytes| bytes + count as u64);
        if game.get() > MAX_GAME {
            Err(io::Error::other(format!("a game is larger than the limit of {} MiB", MAX_GAME >> 20)))
        } else if file.get() > MAX_FILE {
            Err(io::Error::other(format!("the file is larger than the limit of {} GiB", MAX_FILE >> 30)))
        } else {
            Ok(count)
        }
    }
}

pub(super) fn read<T>(
    file: impl Read,
    meter: &Meter,
    seed: impl for<'de> DeserializeSeed<'de, Value = T>,
) -> Result<T, FileError> {
    let mut file = BufReader::new(Metered(file, meter));
    match skip_padding(&mut file)? {
        [] => return Err(FileError::Empty),
        [b'[', ..] => return Err(FileError::List),
        start if start.starts_with(b"SQLite format 3") => return Err(FileError::Database),
        _ => {}
    }
    let object = seed.deserialize(&mut serde_json::Deserializer::from_reader(&mut file))?;
    if skip_padding(&mut file)?.is_empty() {
        Ok(object)
    } else {
        Err(FileError::Syntax("there is more after the end; use one file at a time".into()))
    }
}

/// Skips white space, and the byte-order and end-of-file marks that Windows programs add. Returns the
/// start of what follows.
fn skip_padding(file: &mut BufReader<impl Read>) -> Result<&[u8], FileError> {
    let is_padding = |byte: &&u8| byte.is_ascii_whitespace() || b"\xef\xbb\xbf\x1a\0".contains(byte);
    loop {
        match file.fill_buf().map_err(FileError::Io)?.iter().take_while(is_padding).count() {
            0 => return Ok(file.buffer()),
            padding => file.consume(padding),
        }
    }
}

impl From<serde_json::Error> for FileError {
    fn from(error: serde_json::Error) -> Self {
        match error.classify() {
            Category::Io => Self::Io(error.into()),
            Category::Eof => Self::CutShort,
            Category::Syntax => Self::Syntax(error.to_string()),
            Category::Data => Self::Field(json::brief(&error)),
        }
    }
}
