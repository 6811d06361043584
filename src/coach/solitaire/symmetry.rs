//! The board's 48 symmetries: swap the long rows, the short rows or the outer columns, and put the
//! inner columns in any order.

pub(crate) const SYMMETRIES: usize = 48;

/// One of a grid's mirror images. The first is the grid itself.
pub(crate) fn image(grid: &[u8; 16], symmetry: usize) -> [u8; 16] {
    const INNER_ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let (long, short, outer) = (symmetry & 1, symmetry >> 1 & 1, symmetry >> 2 & 1);
    let inner = INNER_ORDERS[symmetry / 8];
    let columns = [4 * outer, 1 + inner[0], 1 + inner[1], 1 + inner[2], 4 - 4 * outer];
    std::array::from_fn(|cell| match cell.checked_sub(10) {
        None => grid[5 * ((cell / 5) ^ long) + columns[cell % 5]],
        Some(cell) => grid[10 + 3 * ((cell / 3) ^ short) + inner[cell % 3]],
    })
}

/// The same grid for all of a grid's mirror images. Searching that one gives them all the same
/// value, down to the last bit.
pub(crate) fn canonical(grid: &[u8; 16]) -> [u8; 16] {
    (0..SYMMETRIES).map(|symmetry| image(grid, symmetry)).fold(*grid, Ord::max)
}
