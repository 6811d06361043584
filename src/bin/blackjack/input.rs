//! Reads the user's text from files and standard input, in UTF-8 or UTF-16, with limits on its size.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytes;

use blackjack::text::quote;

pub const MEBIBYTE: u64 = 1 << 20;

/// The longest line of input that is accepted.
const MAX_LINE_BYTES: u64 = MEBIBYTE;
/// How much of a line that is too long is skipped. After that, reading stops, because the line may never end.
const MAX_SKIPPED_BYTES: u64 = 64 * MEBIBYTE;

/// The file name that stands for standard input.
const STDIN_PATH: &str = "-";
const BYTE_ORDER_MARK: char = '\u{feff}';

/// Returns a reader that converts `source` to UTF-8 if it starts with a UTF-16 byte-order mark. Any other source is
/// returned unchanged.
pub fn as_utf8<'a>(mut source: impl BufRead + 'a) -> io::Result<Box<dyn BufRead + 'a>> {
    // The decoder could look for the mark itself, but it waits for three bytes, and a first answer may be shorter.
    Ok(match source.fill_buf()? {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Box::new(BufReader::new(DecodeReaderBytes::new(source))),
        _ => Box::new(source),
    })
}

/// Opens a file that the user named, for reading as UTF-8. The name `-` means standard input.
pub fn open(path: &Path) -> Result<Box<dyn BufRead>> {
    let opened = if path == Path::new(STDIN_PATH) {
        as_utf8(io::stdin().lock())
    } else {
        File::open(path).map(BufReader::new).and_then(as_utf8)
    };
    opened.with_context(|| display_name(path))
}

/// What messages call an input file: its path, or "standard input" for `-`.
pub fn display_name(path: &Path) -> String {
    if path == Path::new(STDIN_PATH) { "standard input".into() } else { path.display().to_string() }
}

/// Reads all of `source` as text. It is an error if the text has more than `max_bytes` bytes in UTF-8.
pub fn read_all(source: impl Read, max_bytes: u64) -> Result<String> {
    let mut bytes = Vec::new();
    as_utf8(BufReader::new(source))?.take(max_bytes + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= max_bytes, "the input is larger than the limit of {} MiB", max_bytes / MEBIBYTE);
    Ok(decode_utf8(&bytes))
}

/// Turns UTF-8 into a string without a byte-order mark. Invalid bytes become the replacement character.
fn decode_utf8(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).trim_start_matches(BYTE_ORDER_MARK).to_owned()
}

/// The error for a line that was skipped because of its size. It holds the start of the line, in quotes.
#[derive(Debug, thiserror::Error)]
#[error("the line starting {0} is longer than the limit of 1 MiB")]
pub struct LineTooLong(String);

/// A line of input, or the error for a line that was too long. Reading can go on after that error.
pub type LineResult = Result<String, LineTooLong>;

/// Returns `line` unchanged, or an error if it is longer than [`MAX_LINE_BYTES`].
pub fn check_line_length(line: String) -> LineResult {
    if line.len() as u64 > MAX_LINE_BYTES { Err(LineTooLong(quote(&line))) } else { Ok(line) }
}

/// Reads standard input one line at a time.
#[derive(Default)]
pub struct StdinLines {
    /// This is `None` until the first line is asked for, because finding out the encoding waits for input.
    reader: Option<Box<dyn BufRead>>,
}

impl StdinLines {
    /// Reads the next line of standard input, with its line end. Returns `None` at the end of input.
    pub fn read_line(&mut self) -> io::Result<Option<LineResult>> {
        let reader = match &mut self.reader {
            Some(reader) => reader,
            None => {
                let mut stdin = io::stdin().lock();
                // A terminal reports the end of input only once, so `as_utf8` must not be the one to see it.
                if stdin.fill_buf()?.is_empty() {
                    return Ok(None);
                }
                self.reader.insert(as_utf8(stdin)?)
            }
        };
        let mut bytes = Vec::new();
        reader.take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut bytes)?;
        if bytes.is_empty() {
            return Ok(None);
        }
        let line = decode_utf8(&bytes);
        if bytes.len() as u64 > MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
            skip_rest_of_line(reader)?;
            return Ok(Some(Err(LineTooLong(quote(&line)))));
        }
        Ok(Some(Ok(line)))
    }
}

/// Reads and drops everything up to the next line end. It fails if none comes within [`MAX_SKIPPED_BYTES`].
fn skip_rest_of_line(reader: impl BufRead) -> io::Result<()> {
    let skipped = reader.take(MAX_SKIPPED_BYTES).skip_until(b'\n')?;
    if skipped as u64 == MAX_SKIPPED_BYTES {
        let limit = MAX_SKIPPED_BYTES / MEBIBYTE;
        return Err(io::Error::other(format!(
            "reading stopped, because a line of the input is longer than {limit} MiB"
        )));
    }
    Ok(())
}
