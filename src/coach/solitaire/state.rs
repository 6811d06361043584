//! A board reduced to what the rest of the game depends on.
//!
//! Suits, the order of the cards and the points already scored do not affect later play. Without them a board fits in a
//! few dozen bytes. The search can then copy it cheaply, and can see when two orders of play lead to the same state.

use arrayvec::ArrayVec;

use super::line_code::LineCode;
use super::{CARD_VALUES, CELLS, CardIndex, DISCARDS, LINES, MAX_MOVES};
use crate::cards::{Total, Unseen};
use crate::solitaire::{Board, Line, Position, Spot};

/// The indices of the row and the column through each grid cell, indexed by cell.
pub(super) static CELL_LINES: [[usize; 2]; CELLS] = {
    let mut lines = [[0; 2]; CELLS];
    let mut cell = 0;
    while cell < CELLS {
        if let Some([row, column]) = Spot::from_index(cell).lines() {
            lines[cell] = [row.index(), column.index()];
        }
        cell += 1;
    }
    lines
};

/// Where a card can go: a grid cell, 0 to 15, or [`DISCARD`].
pub(super) type Cell = usize;
/// The one [`Cell`] that stands for all four discard spots.
pub(super) const DISCARD: Cell = CELLS;

/// One way to play the card in hand, and its result.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    pub(crate) cell: Cell,
    /// The points of the lines that the move finishes.
    pub(crate) earned: u8,
    /// The state after the move.
    pub(crate) after: BoardState,
}

/// A list of ways to play one card.
pub(crate) type Placements = ArrayVec<Placement, MAX_MOVES>;

/// A card that can be drawn next.
pub(crate) struct NextCard {
    pub(crate) card: CardIndex,
    pub(crate) chance: f64,
    /// The state with this card out of the deck, but not yet on the board.
    pub(crate) holding: BoardState,
}

/// A solitaire board and its unseen cards, reduced to what the rest of the game depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BoardState {
    /// The code of each line, rows first.
    pub(super) lines: [LineCode; LINES],
    /// A bit set in which bit `n` is 1 if cell `n` is free.
    pub(super) free_mask: u16,
    pub(super) discards_left: u8,
    /// How many cards of each value are still in the deck, indexed by [`CardIndex`].
    pub(crate) unseen: [u8; CARD_VALUES],
}

impl BoardState {
    /// The state of a `grid` that holds each cell's card value, 1 to 10, or 0 for a free cell.
    pub(super) fn new(grid: &[u8; CELLS], discards_left: u8, unseen: Unseen) -> Self {
        let mut totals = [Total::default(); LINES];
        let mut free_spots = [0; LINES];
        for (&value, lines) in grid.iter().zip(&CELL_LINES) {
            for &line in lines {
                totals[line] = totals[line].with(value);
                free_spots[line] += usize::from(value == 0);
            }
        }
        let lines = Line::ALL.map(|line| LineCode::new(line.len(), free_spots[line.index()], totals[line.index()]));
        let free_mask = (0..CELLS).map(|cell| u16::from(grid[cell] == 0) << cell).sum();
        Self { lines, free_mask, discards_left, unseen: unseen.counts().map(|count| count as u8) }
    }

    /// The state at the start of a game: an empty board and a full deck.
    pub(crate) fn start() -> Self {
        Self::new(&[0; CELLS], DISCARDS as u8, Unseen::FULL_DECK)
    }

    /// The state of the position's board. The card in hand is out of the deck, but not yet on the board.
    pub(crate) fn holding(position: &Position) -> Self {
        Self::new(&grid_values(position.board()), discards_left(position.board()), position.unseen())
    }

    /// Whether the grid is full, which ends the game.
    pub(crate) const fn is_over(&self) -> bool {
        self.free_mask == 0
    }

    /// The number of free cells plus the number of discards left. No more cards than this can still be dealt.
    pub(super) const fn open_spots(&self) -> u32 {
        self.free_mask.count_ones() + self.discards_left as u32
    }

    /// The grid cells that have no card, lowest first.
    pub(super) fn free_cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let mut remaining = self.free_mask;
        std::iter::from_fn(move || {
            // The `%` changes no result. It shows the compiler that a cell needs no bounds check.
            let lowest = (remaining != 0).then(|| remaining.trailing_zeros() as usize % CELLS);
            // This clears the lowest bit that is set.
            remaining &= remaining.wrapping_sub(1);
            lowest
        })
    }

    /// Everywhere that a card may go: the free cells, and then [`DISCARD`] if a discard is left.
    #[inline]
    pub(super) fn legal_cells(&self) -> impl Iterator<Item = Cell> + use<> {
        self.free_cells().chain((self.discards_left > 0).then_some(DISCARD))
    }

    /// Each card value that can be drawn next, with its chance.
    pub(crate) fn next_cards(&self) -> impl Iterator<Item = NextCard> {
        let chance_per_card = 1.0 / f64::from(self.unseen.iter().sum::<u8>());
        (0..CARD_VALUES).filter(|&card| self.unseen[card] > 0).map(move |card| {
            let mut holding = *self;
            holding.unseen[card] -= 1;
            NextCard { card, chance: f64::from(self.unseen[card]) * chance_per_card, holding }
        })
    }

    /// The result of putting `card` on `cell`. The card must already be out of the deck.
    #[inline]
    pub(super) fn play(&self, cell: Cell, card: CardIndex) -> Placement {
        let mut placement = Placement { cell, earned: 0, after: *self };
        if cell == DISCARD {
            placement.after.discards_left -= 1;
            return placement;
        }
        placement.after.free_mask &= !(1 << cell);
        for line in CELL_LINES[cell] {
            placement.earned += self.lines[line].points_by_card()[card] as u8;
            placement.after.lines[line] = self.lines[line].with(card);
        }
        placement
    }

    /// The ways to play `card`, leaving out any that is a mirror image of an earlier one and so has the same value.
    #[inline]
    pub(crate) fn distinct_placements(&self, card: CardIndex) -> Placements {
        let distinct = Self { free_mask: self.free_mask & !self.mirrored_cells(), ..*self };
        let mut placements: Placements = distinct.free_cells().map(|cell| self.play(cell, card)).collect();
        if self.discards_left > 0 {
            placements.push(self.play(DISCARD, card));
        }
        placements
    }

    /// A bit set of the cells that need not be tried, because their line has the same code and the same free cells as
    /// an earlier line of its shape.
    #[inline]
    fn mirrored_cells(&self) -> u16 {
        let mut mirrored = 0;
        for &LinePair { first, second, first_cells, shift } in &SAME_SHAPE_PAIRS {
            let same_code = self.lines[first] == self.lines[second];
            let same_free_cells = self.free_mask & first_cells == (self.free_mask >> shift) & first_cells;
            // Multiplying by 0 or 1 avoids a branch that the processor could not predict.
            mirrored |= u16::from(same_code & same_free_cells) * (first_cells << shift);
        }
        mirrored
    }

    /// The whole state packed into 96 bits, for use as the key of a hash map.
    #[inline]
    pub(super) fn key(&self) -> u128 {
        // A line's length is fixed and its free spots follow from `free_mask`, so only its total is needed.
        let mut board = u64::from(self.free_mask);
        for code in &self.lines {
            board = board << LineCode::TOTAL_BITS | u64::from(code.total_code());
        }
        board = board << 3 | u64::from(self.discards_left);
        // A count up to 4 fits in 3 bits. There can be 16 tens, so their count goes in the highest bits.
        let deck = self.unseen.iter().rev().fold(0, |key, &count| key << 3 | u64::from(count));
        u128::from(deck) << 64 | u128::from(board)
    }
}

/// Two lines of the same shape, which a symmetry of the board can swap.
struct LinePair {
    /// The index of the earlier line.
    first: usize,
    /// The index of the later line.
    second: usize,
    /// A bit set of the earlier line's cells.
    first_cells: u16,
    /// How much higher each cell of the later line is than the matching cell of the earlier line.
    shift: u32,
}

const SAME_SHAPE_PAIRS: [LinePair; 6] = [
    // The long rows.
    LinePair { first: 0, second: 1, first_cells: 0b11111, shift: 5 },
    // The short rows.
    LinePair { first: 2, second: 3, first_cells: 0b111 << 10, shift: 3 },
    // The outer columns.
    LinePair { first: 4, second: 8, first_cells: 0b100001, shift: 4 },
    // Each two of the three inner columns.
    LinePair { first: 5, second: 6, first_cells: 0b10_0100_0100_0010, shift: 1 },
    LinePair { first: 5, second: 7, first_cells: 0b10_0100_0100_0010, shift: 2 },
    LinePair { first: 6, second: 7, first_cells: 0b100_1000_1000_0100, shift: 1 },
];

#[cfg(any(test, feature = "lab"))]
impl BoardState {
    /// Plays a game of random moves, and returns the placements that were possible in each turn. Every card value left
    /// in the deck is equally likely, so tens are rarer than in a real game.
    pub(crate) fn random_game(dice: &mut crate::cards::Dice) -> Vec<Placements> {
        let mut random_index = |len: usize| usize::from(dice.between(0..=len as u16 - 1));
        let mut state = Self::start();
        let mut turns = Vec::new();
        while !state.is_over() {
            let next_cards: Vec<_> = state.next_cards().collect();
            let drawn = &next_cards[random_index(next_cards.len())];
            let placements = drawn.holding.distinct_placements(drawn.card);
            state = placements[random_index(placements.len())].after;
            turns.push(placements);
        }
        turns
    }
}

/// The card that the player must place in this position, as a [`CardIndex`].
pub(crate) fn card_in_hand(position: &Position) -> CardIndex {
    usize::from(position.card().value()) - 1
}

/// The value of the card in each grid cell, 1 to 10, or 0 for a free cell.
pub(crate) fn grid_values(board: &Board) -> [u8; CELLS] {
    std::array::from_fn(|cell| board.card(Spot::from_index(cell)).map_or(0, |card| card.value()))
}

/// How many of the board's discard spots are still free.
pub(super) fn discards_left(board: &Board) -> u8 {
    board.free_discards().count() as u8
}
