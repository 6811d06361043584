//! Reading a file of games into memory, and finding the JSON object in it.

use std::io::Read;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::error::FileError;

/// This many bytes of JSON are enough for a game of over half a million rounds.
const MAX_GAME: u64 = 64 << 20;
/// This many bytes are enough for about two million games of solitaire.
pub const MAX_FILE: u64 = 1 << 30;

/// Reads the whole file. Only an archive, which has a list of `"games"`, may be larger than one game.
pub(super) fn read_within_limits(mut file: impl Read) -> Result<Vec<u8>, FileError> {
    const ARCHIVE_FIELD: &[u8] = b"\"games\"";
    let mut bytes = Vec::new();
    file.by_ref().take(MAX_GAME + 1).read_to_end(&mut bytes)?;
    if !bytes.windows(ARCHIVE_FIELD.len()).any(|window| window == ARCHIVE_FIELD) {
        check_game_size(&bytes)?;
    }
    if bytes.len() as u64 > MAX_GAME {
        file.take(MAX_FILE - MAX_GAME).read_to_end(&mut bytes)?;
    }
    if bytes.len() as u64 > MAX_FILE {
        return Err(FileError::TooLarge(MAX_FILE >> 30));
    }
    Ok(bytes)
}

/// Fails if `json` is too long to be one game.
pub(super) fn check_game_size(json: &[u8]) -> Result<(), FileError> {
    if json.len() as u64 > MAX_GAME { Err(FileError::GameTooLarge(MAX_GAME >> 20)) } else { Ok(()) }
}

/// Returns the text of the one JSON value in `bytes`. The error names the usual kinds of wrong file.
pub(super) fn only_object(bytes: &[u8]) -> Result<&RawValue, FileError> {
    let bytes = trim_padding(bytes);
    match bytes {
        [] => return Err(FileError::Empty),
        [b'[', ..] => return Err(FileError::List),
        _ if bytes.starts_with(b"SQLite format 3") => return Err(FileError::Database),
        _ => {}
    }
    let mut parser = serde_json::Deserializer::from_slice(bytes);
    let json = <&RawValue>::deserialize(&mut parser)?;
    match parser.end() {
        Ok(()) => Ok(json),
        Err(_) => Err(FileError::Syntax(
            "there is more text after the first JSON value. Keep each export in its own file".into(),
        )),
    }
}

/// Removes from both ends the white space, byte-order marks and end-of-file marks that Windows programs add.
fn trim_padding(bytes: &[u8]) -> &[u8] {
    let is_content = |byte: &u8| !byte.is_ascii_whitespace() && !b"\xef\xbb\xbf\x1a\0".contains(byte);
    let start = bytes.iter().position(is_content).unwrap_or(0);
    let end = bytes.iter().rposition(is_content).map_or(0, |last| last + 1);
    &bytes[start..end]
}
