//! Reading users' text: any common encoding, and never more than a stated size.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytes;

pub const MEBIBYTE: u64 = 1 << 20;

/// The longest line of answers or position, in bytes.
const MAX_LINE: u64 = MEBIBYTE;
/// A longer line is skipped, if it ends within this. Otherwise it may never end.
const MAX_SKIPPED: u64 = 64 * MEBIBYTE;

/// `source` as UTF-8. The decoder waits for three bytes, which a player's first answer may not
/// have, so it is used only for what starts like UTF-16's byte-order mark.
pub fn as_utf8<'a>(mut source: impl BufRead + 'a) -> io::Result<Box<dyn BufRead + 'a>> {
    Ok(match source.fill_buf()? {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Box::new(BufReader::new(DecodeReaderBytes::new(source))),
        _ => Box::new(source),
    })
}

/// A file that the user named, where `-` is standard input, as UTF-8.
pub fn open(path: &Path) -> Result<Box<dyn BufRead>> {
    let opened = if path == Path::new("-") {
        as_utf8(io::stdin().lock())
    } else {
        File::open(path).map(BufReader::new).and_then(as_utf8)
    };
    opened.with_context(|| name(path))
}

pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

fn text_of(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').to_owned()
}

/// Reads all of `source`, which may be at most `limit` bytes as UTF-8.
pub fn read_all(source: impl Read, limit: u64) -> Result<String> {
    let mut bytes = Vec::new();
    as_utf8(BufReader::new(source))?.take(limit + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= limit, "the input is larger than the limit of {} MiB", limit / MEBIBYTE);
    Ok(text_of(&bytes))
}

/// A line that was skipped because of its size.
#[derive(Debug, thiserror::Error)]
#[error("the line starting {0} is longer than the limit of 1 MiB")]
pub struct LineTooLong(String);

pub fn within_limit(line: String) -> Result<String, LineTooLong> {
    if line.len() as u64 > MAX_LINE { Err(LineTooLong(blackjack::text::quote(&line))) } else { Ok(line) }
}

/// Standard input, a line at a time. Nothing is read until a line is asked for.
#[derive(Default)]
pub struct Lines(Option<Box<dyn BufRead>>);

impl Lines {
    /// The next line, or `None` at the end of input.
    pub fn read(&mut self) -> io::Result<Option<Result<String, LineTooLong>>> {
        let source = match &mut self.0 {
            Some(source) => source,
            None => {
                let mut stdin = io::stdin().lock();
                // A terminal reports the end of input only once.
                if stdin.fill_buf()?.is_empty() {
                    return Ok(None);
                }
                self.0.insert(as_utf8(stdin)?)
            }
        };
        let mut bytes = Vec::new();
        source.take(MAX_LINE + 1).read_until(b'\n', &mut bytes)?;
        if bytes.len() as u64 > MAX_LINE && !bytes.ends_with(b"\n") {
            if source.take(MAX_SKIPPED).skip_until(b'\n')? as u64 == MAX_SKIPPED {
                let limit = MAX_SKIPPED / MEBIBYTE;
                return Err(io::Error::other(format!(
                    "the input has no line end in {limit} MiB, so it was given up on"
                )));
            }
            return Ok(Some(Err(LineTooLong(blackjack::text::quote(&text_of(&bytes))))));
        }
        Ok((!bytes.is_empty()).then(|| Ok(text_of(&bytes))))
    }
}
