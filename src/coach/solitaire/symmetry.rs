//! The board's 48 symmetries: ways to rearrange the grid that keep every hand together.
//!
//! A symmetry may swap the long rows, swap the short rows and swap the outer columns, and it puts the three inner
//! columns in any order. That makes 2 x 2 x 2 x 6 = 48. A rearranged grid is called a mirror image, and has the same
//! value.

use super::CELLS;

/// How many symmetries the board has, including the one that changes nothing.
pub(crate) const SYMMETRIES: usize = 48;

const LONG_ROW: usize = 5;
const SHORT_ROW: usize = 3;
/// The first cell of the short rows, which follow the two long rows.
const SHORT_ROWS_START: usize = 2 * LONG_ROW;
/// Every order of the three inner columns.
const INNER_ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// Rearranges `grid` by the symmetry with this number, which is below [`SYMMETRIES`]. Symmetry 0 changes nothing.
pub(crate) fn mirror_image(grid: &[u8; CELLS], symmetry: usize) -> [u8; CELLS] {
    // Each of the three lowest bits turns one swap on. The higher bits choose the order of the inner columns.
    let swap_long_rows = symmetry & 1;
    let swap_short_rows = (symmetry >> 1) & 1;
    let swap_outer_columns = (symmetry >> 2) & 1;
    let inner = INNER_ORDERS[symmetry >> 3];
    let [left, right] = if swap_outer_columns == 1 { [LONG_ROW - 1, 0] } else { [0, LONG_ROW - 1] };
    let columns = [left, 1 + inner[0], 1 + inner[1], 1 + inner[2], right];
    std::array::from_fn(|cell| {
        if cell < SHORT_ROWS_START {
            let row = (cell / LONG_ROW) ^ swap_long_rows;
            grid[row * LONG_ROW + columns[cell % LONG_ROW]]
        } else {
            let offset = cell - SHORT_ROWS_START;
            let row = (offset / SHORT_ROW) ^ swap_short_rows;
            grid[SHORT_ROWS_START + row * SHORT_ROW + inner[offset % SHORT_ROW]]
        }
    })
}

/// The greatest of a grid's mirror images, which stands for all of them. Searching this one grid gives every mirror
/// image the same value, down to the last bit.
pub(crate) fn canonical(grid: &[u8; CELLS]) -> [u8; CELLS] {
    (0..SYMMETRIES).map(|symmetry| mirror_image(grid, symmetry)).fold(*grid, Ord::max)
}
