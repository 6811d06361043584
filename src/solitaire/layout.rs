//! The board's shape: its spots, and the rows and columns through them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::text::quote;

/// How many spots the grid has.
pub(crate) const GRID_SPOTS: usize = 16;
/// How many spots a board has: the grid, and four for discards.
pub(crate) const ALL_SPOTS: usize = 20;
/// How many of the nine lines are rows.
pub(crate) const ROWS: usize = 4;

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
        if number >= 1 && number <= ALL_SPOTS as u8 { Some(Self(number)) } else { None }
    }

    /// The spots of the grid, 1 to 16.
    pub fn grid() -> impl Iterator<Item = Self> + Clone {
        (1..=GRID_SPOTS as u8).map(Self)
    }

    /// The spots for discards, 17 to 20.
    pub fn discards() -> impl Iterator<Item = Self> + Clone {
        (GRID_SPOTS as u8 + 1..=ALL_SPOTS as u8).map(Self)
    }

    /// The spot's number as players see it, from 1 to 20.
    pub const fn number(self) -> u8 {
        self.0
    }

    /// Whether this is a discard spot, where a card counts for no hand.
    pub const fn is_discard(self) -> bool {
        self.0 > GRID_SPOTS as u8
    }

    /// The row and the column through this spot; `None` for a discard.
    pub const fn lines(self) -> Option<[Line; 2]> {
        if self.is_discard() { None } else { Some(ROW_AND_COLUMN[self.index()]) }
    }

    /// The spot's index in an array of spots, which is its number minus 1.
    pub(crate) const fn index(self) -> usize {
        self.0 as usize - 1
    }

    /// The spot with this index, which counts from 0 and must be below 20.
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
const LINE_SPOTS: [&[u8]; 9] = [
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

/// The row and the column through each grid spot, by the spot's index.
const ROW_AND_COLUMN: [[Line; 2]; GRID_SPOTS] = {
    let mut table = [[Line(0); 2]; GRID_SPOTS];
    let mut line_index = 0;
    while line_index < LINE_SPOTS.len() {
        let line = Line(line_index as u8);
        let row_or_column = if line.is_row() { 0 } else { 1 };
        let mut index = 0;
        while index < line.len() {
            let spot = Spot(LINE_SPOTS[line_index][index]);
            table[spot.index()][row_or_column] = line;
            index += 1;
        }
        line_index += 1;
    }
    table
};

/// One of the nine scored hands: a row or a column. It is displayed as `row 1` or `column 5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Line(u8);

impl Line {
    /// The rows from the top, then the columns from the left.
    pub const ALL: [Self; 9] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7), Self(8)];

    /// Whether the line is a row, and not a column.
    pub const fn is_row(self) -> bool {
        self.index() < ROWS
    }

    /// The line's spots, from the left or the top.
    pub fn spots(self) -> impl ExactSizeIterator<Item = Spot> + Clone {
        LINE_SPOTS[self.index()].iter().map(|&number| Spot(number))
    }

    /// How many spots the line has, free or not.
    pub(crate) const fn len(self) -> usize {
        LINE_SPOTS[self.index()].len()
    }

    /// The line's index in [`Self::ALL`].
    #[doc(hidden)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kind, number) =
            if self.is_row() { ("row", self.index() + 1) } else { ("column", self.index() - ROWS + 1) };
        f.pad(&format!("{kind} {number}"))
    }
}
