//! Reading the CSV file that `--append` adds to. A spreadsheet may have saved it again, with cells of its own.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use blackjack::cards::DealNumber;
use blackjack::roster::{self, TablePlayer};
use blackjack::text::escape;
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The header is searched for in this many bytes at the start of the file.
const MAX_BYTES_TO_HEADER_END: u64 = 1 << 20;

/// How the rows of a CSV file are written.
#[derive(Clone, Copy)]
pub struct CsvStyle {
    pub delimiter: char,
    pub line_end: &'static str,
    /// How many cells a row has.
    pub width: usize,
    /// How to write a unit of UTF-16, or `None` for UTF-8.
    utf16_order: Option<fn(u16) -> [u8; 2]>,
}

impl CsvStyle {
    /// The style of a new file with this many columns.
    pub fn plain(width: usize) -> Self {
        Self { delimiter: ',', line_end: "\n", width, utf16_order: None }
    }

    /// The bytes of `text` in the file's encoding.
    pub fn encode(&self, text: String) -> Vec<u8> {
        match self.utf16_order {
            Some(to_bytes) => text.encode_utf16().flat_map(to_bytes).collect(),
            None => text.into_bytes(),
        }
    }

    /// The style of the file at `path`, judging by its header, which is the first line that starts with `deal`.
    fn of_file(path: &Path) -> Result<Option<Self>> {
        let utf16_order: Option<fn(u16) -> [u8; 2]> = match BufReader::new(File::open(path)?).fill_buf()? {
            [0xff, 0xfe, ..] => Some(u16::to_le_bytes),
            [0xfe, 0xff, ..] => Some(u16::to_be_bytes),
            _ => None,
        };
        let mut start = Vec::new();
        open_as_utf8(path)?.take(MAX_BYTES_TO_HEADER_END).read_to_end(&mut start)?;
        let start = String::from_utf8_lossy(&start).to_ascii_lowercase();
        let line_end = ["\r\n", "\n", "\r"].into_iter().find(|line_end| start.contains(line_end)).unwrap_or("\n");
        let delimiter = start.split(['\r', '\n']).find_map(|line| {
            let after_deal = line.trim_start_matches(['"', ' ']).strip_prefix("deal")?.trim_start_matches(['"', ' ']);
            after_deal.chars().next().filter(|next| [',', ';', '\t'].contains(next))
        });
        Ok(delimiter.map(|delimiter| Self { delimiter, line_end, width: 0, utf16_order }))
    }
}

fn open_as_utf8(path: &Path) -> Result<impl Read> {
    Ok(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(File::open(path)?))
}

/// Checks that the CSV file at `path` has exactly the players of `columns`, and has no row for any of `new_deals`.
/// Otherwise appending would put scores under the wrong player, or count the same games twice.
///
/// Returns the style in which to write the new rows.
pub fn check_can_append(path: &Path, columns: &[String], new_deals: &Range<u64>) -> Result<CsvStyle> {
    let wrong_header = || {
        format!(
            "its header is not `{}`. Give the same players as in the file, in the same order",
            escape(&columns.join(","))
        )
    };
    let style = CsvStyle::of_file(path)?.with_context(wrong_header)?;
    let mut options = csv::ReaderBuilder::new();
    options.delimiter(style.delimiter as u8).has_headers(false).flexible(true);
    let mut rows = options.from_reader(open_as_utf8(path)?).into_byte_records();

    let is_header = |row: &csv::ByteRecord| row.get(0).is_some_and(|cell| is_same_name(cell, "deal"));
    let header = rows.find(|row| row.as_ref().map_or(true, is_header)).with_context(wrong_header)??;
    let has_our_columns =
        columns.iter().enumerate().all(|(index, name)| header.get(index).is_some_and(|cell| is_same_name(cell, name)));
    ensure!(has_our_columns, wrong_header());

    // Any other further column is taken for the user's own, such as a difference, and stays empty in the new rows.
    let mut player_names = roster::solitaire_names().chain(TablePlayer::names());
    let further_name = header.get(columns.len()).unwrap_or_default();
    ensure!(!player_names.any(|name| is_same_name(further_name, name)), wrong_header());

    let mut first_repeated_deal = None;
    let mut highest_deal = 0;
    for row in rows {
        let row = row?;
        let Some(deal) = row.get(0).and_then(parse_deal_cell) else { continue };
        if first_repeated_deal.is_none() && new_deals.contains(&deal) {
            first_repeated_deal = Some(deal);
        }
        highest_deal = highest_deal.max(deal);
    }
    if let Some(deal) = first_repeated_deal {
        bail!(
            "the file already has deal {deal}. To continue after the file's last deal, use --seed {}",
            highest_deal + 1
        );
    }
    Ok(CsvStyle { width: header.len(), ..style })
}

/// Whether a cell of the header has this name. A spreadsheet may drop the `'` that stops a name from being a formula.
fn is_same_name(cell: &[u8], name: &str) -> bool {
    let plain = |text: &str| text.trim().trim_matches(['"', '\'']).to_owned();
    plain(&String::from_utf8_lossy(cell)).eq_ignore_ascii_case(&plain(name))
}

/// Reads a cell as a deal number. Returns `None` for any other cell, such as the label of a row of totals.
fn parse_deal_cell(cell: &[u8]) -> Option<u64> {
    Some(DealNumber::try_from(u64::try_from(parse_whole_number(cell)?).ok()?).ok()?.get())
}

/// Reads a cell as a whole number. `2.0` and `2,0` count as 2, because data tools write whole numbers back that way.
fn parse_whole_number(cell: &[u8]) -> Option<i64> {
    let text = str::from_utf8(cell).ok()?.trim().trim_matches('"');
    let (whole, decimals) = text.split_once(['.', ',']).unwrap_or((text, ""));
    if decimals.bytes().all(|digit| digit == b'0') { whole.parse().ok() } else { None }
}
