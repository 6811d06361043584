//! Picking one row of the board out of the cells on a line.

use super::cells::{GAP_TOLERANCE, PrintedCell, spread};
use crate::cards::Card;
use crate::notation::words::Meaning;
use crate::solitaire::Line;

/// How many spots each of the two top rows has.
const LONG_ROW_SPOTS: usize = 5;
/// How many spots each of the two bottom rows has.
pub(super) const SHORT_ROW_SPOTS: usize = 3;

/// The result of reading a line as one particular row.
pub(super) enum RowReading {
    /// The card on each spot of the row, or `None` for a free spot.
    Spots(Vec<Option<Card>>),
    /// The line has more cells than the row, and nothing shows which of them are the row.
    Ambiguous,
}

/// Picks `row` out of `cells`, which may also hold discards, totals, or blanks for the board's corners. Returns `None`
/// if no part of `cells` can be that row.
pub(super) fn read_row(cells: &[PrintedCell], row: Line) -> Option<RowReading> {
    if let Some(spots) = (0..cells.len()).find_map(|start| read_numbered_row(&cells[start..], row)) {
        return Some(RowReading::Spots(spots));
    }
    let windows: Vec<_> = CellWindow::all_in(cells, row.len()).filter(|window| window.can_be(row)).collect();
    if windows.is_empty() {
        return None;
    }
    match choose_window(&windows) {
        Some(window) => Some(RowReading::Spots(window.cells.iter().map(PrintedCell::card).collect())),
        None => Some(RowReading::Ambiguous),
    }
}

/// Reads `row` from the start of `cells`, if each of its spots is printed with its number, as in `11:KH 12:-- 13:`.
fn read_numbered_row(cells: &[PrintedCell], row: Line) -> Option<Vec<Option<Card>>> {
    let mut rest = cells.iter().peekable();
    // For each spot, this has the card or blank that follows the spot's number, if one does.
    let mut contents = Vec::new();
    for spot in row.spots() {
        let number = rest.next()?;
        if !number.is_number_of(spot) {
            return None;
        }
        contents.push(rest.next_if(|cell| !cell.is_number()));
    }
    // `11 12 13 9D` is an empty row with a discard beside it, but `11 12 13:9D` has a card on spot 13.
    let is_numbered = contents.iter().all(Option::is_some) || contents.iter().flatten().all(|cell| cell.is_attached);
    is_numbered.then(|| contents.into_iter().map(|cell| cell?.card()).collect())
}

/// Chooses which of these windows is the row. The signs of a row are tried in turn, and the first sign that exactly one
/// window shows decides. Returns `None` if no sign decides.
fn choose_window<'a>(windows: &[CellWindow<'a>]) -> Option<CellWindow<'a>> {
    if let [only] = windows {
        return Some(*only);
    }
    let only_one_that = |has_sign: fn(&CellWindow<'a>) -> bool| {
        let matching: Vec<_> = windows.iter().copied().filter(has_sign).collect();
        if let [only] = matching[..] { Some(only) } else { None }
    };
    // Where free spots are shown as numbers, a window that is full of cards may be the discards.
    let has_numbers = windows.iter().any(|window| window.cells.iter().any(PrintedCell::is_number));
    only_one_that(CellWindow::is_set_apart)
        .or_else(|| only_one_that(CellWindow::is_between_corners))
        .or_else(|| only_one_that(CellWindow::follows_a_prompt))
        .or_else(|| if has_numbers { None } else { only_one_that(CellWindow::has_only_cards) })
}

/// As many neighbouring cells of a line as a row has spots, and the cell on each side of them.
#[derive(Clone, Copy)]
struct CellWindow<'a> {
    before: Option<&'a PrintedCell>,
    cells: &'a [PrintedCell],
    after: Option<&'a PrintedCell>,
}

impl<'a> CellWindow<'a> {
    /// Every window of `size` neighbouring cells in `line`, from left to right.
    fn all_in(line: &'a [PrintedCell], size: usize) -> impl Iterator<Item = Self> {
        line.windows(size).enumerate().map(move |(start, cells)| Self {
            before: line[..start].last(),
            cells,
            after: line.get(start + size),
        })
    }

    /// Whether the window could be `row`: each number in it is that of its spot, and its gaps are even.
    fn can_be(&self, row: Line) -> bool {
        self.cells.iter().zip(row.spots()).all(|(cell, spot)| cell.can_be_on(spot)) && self.has_even_gaps()
    }

    /// Whether the gaps inside the window differ no more than padding explains. A wider gap means that one of the cards
    /// is a discard. Only a window that is full of cards can fail this test.
    fn has_even_gaps(&self) -> bool {
        let lengths: Vec<_> = self.cells.iter().map(|cell| cell.length).collect();
        let gaps: Vec<_> = self.inner_gaps().collect();
        !self.has_only_cards() || spread(&gaps) <= spread(&lengths) + GAP_TOLERANCE
    }

    /// The widths of the gaps between the window's cells.
    fn inner_gaps(&self) -> impl Iterator<Item = usize> {
        self.cells[1..].iter().map(|cell| cell.gap_before)
    }

    /// Whether the gaps to the cells on both sides of the window are clearly wider than every gap inside it.
    fn is_set_apart(&self) -> bool {
        // Padding makes the gap after a 10 narrower by one than the others, so a difference of one does not count.
        let widest_inside = self.inner_gaps().max().unwrap_or(0) + 1;
        let is_apart_on_left = self.before.is_none() || self.cells[0].gap_before > widest_inside;
        let is_apart_on_right = self.after.is_none_or(|next| next.gap_before > widest_inside);
        is_apart_on_left && is_apart_on_right
    }

    /// Whether the window is a short row with a blank on each side, as in `- 7C 7D 7H -`.
    fn is_between_corners(&self) -> bool {
        let is_blank = |cell: &PrintedCell| cell.meaning == Meaning::Blank;
        self.cells.len() == SHORT_ROW_SPOTS && self.before.is_some_and(is_blank) && self.after.is_some_and(is_blank)
    }

    /// Whether the window is a long row that comes right after a program's prompt, with no cell after it.
    ///
    /// When the typed answer is not echoed, a board begins on the line of the prompt. A short row does not count,
    /// because it could be the discards.
    fn follows_a_prompt(&self) -> bool {
        self.cells.len() == LONG_ROW_SPOTS && self.cells[0].follows_a_prompt && self.after.is_none()
    }

    /// Whether every cell of the window is a card, and none is a number or a blank.
    fn has_only_cards(&self) -> bool {
        self.cells.iter().all(|cell| cell.card().is_some())
    }
}
