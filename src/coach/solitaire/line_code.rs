//! A row or column of the board as one small number.
//!
//! What a line can still score depends only on its length, its number of free spots and its total. There are few such
//! combinations, so each gets a code. The effect of adding a card to a line is then looked up in tables, which are
//! built at compile time.

use super::{CARD_VALUES, CardIndex};
use crate::cards::Total;
use crate::solitaire::scoring::points;

/// A line's length, free spots and total as one small number: a shape code times 32, plus a total code.
///
/// All finished lines share the code 0. Lines that are sure to go bust share one total code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LineCode(u16);

impl LineCode {
    /// How many low bits of a line code hold the total code.
    pub(super) const TOTAL_BITS: u32 = 5;
    /// How many total codes there are. Codes 0 to 20 are hard totals, 21 to 30 are soft totals, and 31 is a sure bust.
    const TOTAL_CODES: usize = 1 << Self::TOTAL_BITS;
    /// How many shape codes there are: one for a finished line, and one for each pair of a length (2 to 5) and a number
    /// of free spots (1 to the length).
    const SHAPE_CODES: usize = 1 + 2 + 3 + 4 + 5;
    /// How many line codes there are. Most of them describe no possible line.
    pub(super) const COUNT: usize = Self::SHAPE_CODES * Self::TOTAL_CODES;

    const FINISHED: Self = Self(0);
    /// The number added to the hard total of a line whose ace may still count 11.
    const SOFT_OFFSET: u8 = 20;
    /// The total code of a line that would go bust even if every free spot got an ace.
    const SURE_BUST: u8 = 31;

    /// The code of a line of `len` spots, of which `free` are empty and the others add up to `total`.
    pub(super) const fn new(len: usize, free: usize, total: Total) -> Self {
        if free == 0 {
            return Self::FINISHED;
        }
        let lowest_final_total = total.hard as usize + free;
        let total_code = match lowest_final_total {
            22.. => Self::SURE_BUST,
            ..=11 if total.has_ace => Self::SOFT_OFFSET + total.hard,
            _ => total.hard,
        };
        // This is 2 + 3 + ... + (len - 1).
        let shapes_of_shorter_lines = len * (len - 1) / 2 - 1;
        let shape_code = shapes_of_shorter_lines + free;
        Self((shape_code * Self::TOTAL_CODES) as u16 + total_code as u16)
    }

    /// The code as an array index, below [`Self::COUNT`].
    pub(super) const fn index(self) -> usize {
        self.0 as usize
    }

    /// The part of the code that describes the line's total. It fits in [`Self::TOTAL_BITS`] bits.
    #[inline]
    pub(super) const fn total_code(self) -> u16 {
        self.0 % Self::TOTAL_CODES as u16
    }

    /// The code of this line after `card` is added to it.
    #[inline]
    pub(super) fn with(self, card: CardIndex) -> Self {
        TABLES.next_code[self.index()][card]
    }

    /// The points earned at once by adding a card to this line, indexed by [`CardIndex`]. All are 0 unless the line has
    /// exactly one free spot.
    #[inline]
    pub(super) fn points_by_card(self) -> &'static [u16; CARD_VALUES] {
        &TABLES.points[self.index()]
    }

    /// Whether the line has no free spot left.
    pub(super) const fn is_finished(self) -> bool {
        self.0 == Self::FINISHED.0
    }
}

/// The effect of adding a card to a line. Both tables are indexed by line code, and then by [`CardIndex`].
struct LineTables {
    /// The line's code after the card is added.
    next_code: [[LineCode; CARD_VALUES]; LineCode::COUNT],
    /// The line's points if the card finishes it, and otherwise 0.
    points: [[u16; CARD_VALUES]; LineCode::COUNT],
}

static TABLES: LineTables = LineTables::new();

impl LineTables {
    /// Builds the tables for every length, number of free spots and total. A `const fn` cannot use `for` loops.
    const fn new() -> Self {
        let mut tables = Self {
            next_code: [[LineCode::FINISHED; CARD_VALUES]; LineCode::COUNT],
            points: [[0; CARD_VALUES]; LineCode::COUNT],
        };
        let mut len = 2;
        while len <= 5 {
            let mut free = 1;
            while free <= len {
                let mut hard = 0;
                while hard <= 22 {
                    tables.add_line(len, free, Total { hard, has_ace: false });
                    if hard > 0 {
                        tables.add_line(len, free, Total { hard, has_ace: true });
                    }
                    hard += 1;
                }
                free += 1;
            }
            len += 1;
        }
        tables
    }

    /// Fills in both tables' entries for one unfinished line, for every card that can be added to it.
    const fn add_line(&mut self, len: usize, free: usize, total: Total) {
        let code = LineCode::new(len, free, total).index();
        let mut card = 0;
        while card < CARD_VALUES {
            let new_total = total.with(card as u8 + 1);
            self.next_code[code][card] = LineCode::new(len, free - 1, new_total);
            self.points[code][card] = if free == 1 { points(new_total, len) as u16 } else { 0 };
            card += 1;
        }
    }
}
