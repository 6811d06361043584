//! The board's shape: its spots, and the rows and columns through them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::text::quote;

/// A place for a card: 1 to 16 on the grid, 17 to 20 for discards.
///
/// ```text
///  1   2   3   4   5
///  6   7   8   9  10      discards: 17 18 19 20
///     11  12  13
///     14  15  16
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u64")]
pub struct Spot(u8);

impl Spot {
    /// The spot with this number, if there is one.
    pub const fn new(number: u8) -> Option<Self> {
        if matches!(number, 1..=20) { Some(Self(number)) } else { None }
    }

    /// Spots 1 to 16.
    pub fn grid() -> impl Iterator<Item = Self> + Clone {
        (1..=16).map(Self)
    }

    /// Spots 17 to 20.
    pub fn discards() -> impl Iterator<Item = Self> + Clone {
        (17..=20).map(Self)
    }

    /// The number that players call it by.
    pub const fn number(self) -> u8 {
        self.0
    }

    /// Whether a card put here is out of the game.
    pub const fn is_discard(self) -> bool {
        self.0 > 16
    }

    /// The row and the column through this spot; `None` for a discard.
    pub const fn lines(self) -> Option<[Line; 2]> {
        if self.is_discard() { None } else { Some(CROSSINGS[self.index()]) }
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize - 1
    }

    pub(crate) const fn from_index(index: usize) -> Self {
        Self(index as u8 + 1)
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A word or number that is not a spot.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not a spot: spots are numbered 1 to 20")]
pub struct ParseSpotError(String);

impl FromStr for Spot {
    type Err = ParseSpotError;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        word.parse().ok().and_then(Self::new).ok_or_else(|| ParseSpotError(quote(word)))
    }
}

impl TryFrom<u64> for Spot {
    type Error = ParseSpotError;

    fn try_from(number: u64) -> Result<Self, Self::Error> {
        number.to_string().parse()
    }
}

/// The spot numbers of the four rows, then of the five columns.
const LINES: [&[u8]; 9] = [
    &[1, 2, 3, 4, 5],
    &[6, 7, 8, 9, 10],
    &[11, 12, 13],
    &[14, 15, 16],
    &[1, 6],
    &[2, 7, 11, 14],
    &[3, 8, 12, 15],
    &[4, 9, 13, 16],
    &[5, 10],
];

/// The row and the column of each grid spot.
const CROSSINGS: [[Line; 2]; 16] = {
    let mut crossings = [[Line(0); 2]; 16];
    let mut line = 0;
    while line < LINES.len() {
        let mut place = 0;
        while place < LINES[line].len() {
            let this = Line(line as u8);
            crossings[LINES[line][place] as usize - 1][!this.is_row() as usize] = this;
            place += 1;
        }
        line += 1;
    }
    crossings
};

/// One of the nine scored hands: a row or a column. It is displayed as `row 1` or `column 5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Line(u8);

impl Line {
    /// The rows from the top, then the columns from the left.
    pub const ALL: [Self; 9] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7), Self(8)];

    /// Whether it runs across.
    pub const fn is_row(self) -> bool {
        self.0 < 4
    }

    /// Its spots, from the left or the top.
    pub fn spots(self) -> impl ExactSizeIterator<Item = Spot> + Clone {
        LINES[self.index()].iter().map(|&number| Spot(number))
    }

    pub(crate) const fn len(self) -> usize {
        LINES[self.index()].len()
    }

    /// Its place in [`Self::ALL`].
    #[doc(hidden)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kind, number) = if self.is_row() { ("row", self.0 + 1) } else { ("column", self.0 - 3) };
        f.pad(&format!("{kind} {number}"))
    }
}
