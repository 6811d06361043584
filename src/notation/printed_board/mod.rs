//! Finding printed boards in text, by their shape: rows of five, five, three and three spots.
//!
//! `cells` cuts a line into cards, numbers and blanks. `row` picks one row of the board out of those. This file looks
//! for four lines that can be the four rows.

mod cells;
mod row;

pub(super) use self::cells::Label;
use self::cells::{PrintedCell, cell_groups, text_between_corners};
use self::row::{RowReading, SHORT_ROW_SPOTS, read_row};
use super::words::{Meaning, lines, words};
use crate::cards::Card;
use crate::solitaire::{GRID_SPOTS, Line, ROWS};

/// The card on each of spots 1 to 16, or `None` for a free spot.
pub(crate) type Grid = [Option<Card>; GRID_SPOTS];

/// A solitaire board that was found in some text.
#[derive(Clone, Copy)]
pub(crate) struct PrintedBoard {
    pub(crate) grid: Grid,
    /// The line number of each row in the text, counted from 1.
    pub(crate) lines: [usize; ROWS],
}

impl PrintedBoard {
    /// The line number of the board's bottom row, counted from 1.
    pub(crate) const fn last_line(&self) -> usize {
        self.lines[ROWS - 1]
    }

    /// Whether the rows are equally far apart in the text, with at most two lines between them. Rows that are further
    /// apart may be the first rows of four different boards.
    fn is_evenly_spaced(&self) -> bool {
        let step = self.lines[1] - self.lines[0];
        step < ROWS && self.lines.windows(2).all(|pair| pair[1] - pair[0] == step)
    }
}

/// A line of text that could be a row of a board.
struct PossibleRow {
    /// The line's number, counted from 1.
    line_number: usize,
    /// Whether the line has only blanks, such as `-- -- --`. Such a line is an empty row or a ruled line.
    is_all_blank: bool,
    /// What the line holds if it is taken for the first, second, third or fourth row. `None` means it cannot be that
    /// row.
    as_row: [Option<RowReading>; ROWS],
}

impl PossibleRow {
    /// Tries to read `line` as each of the four rows, using only the words under `label`. Returns `None` if the line
    /// can be no row and has fewer than two cards.
    fn read(line_number: usize, line: &str, label: Label) -> Option<Self> {
        let line_words = words(line);
        let groups = cell_groups(line, &line_words, label);
        let groups_between_corners =
            text_between_corners(line, &line_words).map(|middle| cell_groups(middle, &words(middle), label));
        let as_row = std::array::from_fn(|index| {
            let row = Line::ALL[index];
            let row_groups = match &groups_between_corners {
                Some(middle) if row.len() == SHORT_ROW_SPOTS => middle,
                _ => &groups,
            };
            row_groups.iter().find_map(|cells| read_row(cells, row))
        });
        // A row with a mistyped card must not be passed over, or the discards below it would be read in its place.
        let has_several_cards = groups.iter().flatten().filter_map(PrintedCell::card).count() >= 2;
        if !has_several_cards && as_row.iter().all(Option::is_none) {
            return None;
        }
        let is_all_blank = groups.iter().flatten().all(|cell| cell.meaning == Meaning::Blank);
        Some(Self { line_number, is_all_blank, as_row })
    }
}

/// Finds every printed board in `text`, from the top down.
pub(crate) fn find_boards(text: &str) -> Vec<PrintedBoard> {
    let mut boards = boards_with_label(text, Label::None);
    boards.extend(boards_with_label(text, Label::Row));
    boards.sort_by_key(PrintedBoard::last_line);
    boards
}

/// Finds the boards in `text` whose rows all have this `label`, in no particular order.
///
/// A line of blanks can be a ruled line or an empty row. The first pass ignores such lines, and accepts the boards that
/// are full or evenly spaced. The second pass reads the rest of the text, and takes lines of blanks for empty rows.
fn boards_with_label(text: &str, label: Label) -> Vec<PrintedBoard> {
    let rows = possible_rows(text, label);
    let not_blank: Vec<_> = rows.iter().filter(|row| !row.is_all_blank).collect();
    let mut first_pass = boards_from_rows(&not_blank);
    first_pass.retain(|board| board.is_evenly_spaced() || !board.grid.contains(&None));

    let mut boards = Vec::new();
    for section in rows.split(|row| is_inside_a_board(row.line_number, &first_pass)) {
        boards.extend(boards_from_rows(&Vec::from_iter(section)));
    }
    boards.extend(first_pass);
    boards
}

/// Whether this line lies between the top and the bottom row of one of `boards`, which must be in the order of the
/// text.
fn is_inside_a_board(line_number: usize, boards: &[PrintedBoard]) -> bool {
    let boards_above = boards.partition_point(|board| board.last_line() < line_number);
    boards.get(boards_above).is_some_and(|board| board.lines[0] <= line_number)
}

/// The lines of `text` that could be rows of a board, if only the words under `label` are read.
fn possible_rows(text: &str, label: Label) -> Vec<PossibleRow> {
    (1..).zip(lines(text)).filter_map(|(line_number, line)| PossibleRow::read(line_number, line, label)).collect()
}

/// Finds the boards that four neighbours among `rows` make, and returns them from the top down.
///
/// The search runs from the bottom up, so that a heading of `1 2 3 4 5` is not taken for an empty first row.
fn boards_from_rows(mut rows: &[&PossibleRow]) -> Vec<PrintedBoard> {
    let mut boards = Vec::new();
    while let Some(last_four) = rows.last_chunk() {
        if let Some(board) = board_from_four_rows(last_four) {
            boards.push(board);
            rows = &rows[..rows.len() - ROWS];
        } else {
            rows = &rows[..rows.len() - 1];
        }
    }
    boards.reverse();
    boards
}

/// The board that has these lines as its rows from the top, or `None` if any line cannot be read as its row.
fn board_from_four_rows(rows: &[&PossibleRow; ROWS]) -> Option<PrintedBoard> {
    let mut spots = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let Some(RowReading::Spots(row_spots)) = &row.as_row[index] else {
            return None;
        };
        spots.extend_from_slice(row_spots);
    }
    Some(PrintedBoard { grid: spots.try_into().ok()?, lines: rows.map(|row| row.line_number) })
}

/// Finds four lines of `text` that would be a board, except that a line has more cards than its row and nothing shows
/// which are discards. Returns the number of that line, and the row.
pub(super) fn first_ambiguous_row(text: &str) -> Option<(usize, Line)> {
    for label in [Label::None, Label::Row] {
        let mut rows = possible_rows(text, label);
        rows.retain(|row| !row.is_all_blank);
        for four in rows.windows(ROWS) {
            let has_board_shape = (0..ROWS).all(|index| four[index].as_row[index].is_some());
            let ambiguous = (0..ROWS).find(|&index| matches!(four[index].as_row[index], Some(RowReading::Ambiguous)));
            if has_board_shape && let Some(index) = ambiguous {
                return Some((four[index].line_number, Line::ALL[index]));
            }
        }
    }
    None
}
