//! A board cut down to what the rest of the game depends on.

use arrayvec::ArrayVec;

use crate::cards::{Total, Unseen};
use crate::solitaire::scoring::points;
use crate::solitaire::{Board, Line, Position, Spot};

/// A line's length, free spots and total as one small number. All finished lines are 0, and lines
/// that are sure to go bust share one total.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LineCode(u16);

impl LineCode {
    pub(crate) const COUNT: usize = 15 * 32;
    const FINISHED: Self = Self(0);
    /// Totals 0 to 20 are hard, 21 to 30 hold an ace that may yet count 11, and 31 is doomed.
    const SOFT: u8 = 20;
    const DOOMED: u8 = 31;

    const fn new(len: usize, free: usize, total: Total) -> Self {
        let lowest_end = total.hard as usize + free;
        let sum = match lowest_end {
            _ if free == 0 => return Self::FINISHED,
            22.. => Self::DOOMED,
            ..=11 if total.ace => Self::SOFT + total.hard,
            _ => total.hard,
        };
        let shorter_lines = len * (len - 1) / 2 - 1;
        Self(((shorter_lines + free) * 32) as u16 + sum as u16)
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    /// The line with `card` added.
    #[inline]
    pub(super) fn with(self, card: usize) -> Self {
        STEPS.0[self.index()][card]
    }

    /// The points that each card value earns at once: none, unless it is the line's last card.
    #[inline]
    pub(super) fn payouts(self) -> &'static [u16; 10] {
        &STEPS.1[self.index()]
    }

    pub(crate) const fn is_finished(self) -> bool {
        self.0 == Self::FINISHED.0
    }
}

/// For each line code and card value: the next code, and the points earned by finishing the line.
static STEPS: ([[LineCode; 10]; LineCode::COUNT], [[u16; 10]; LineCode::COUNT]) = {
    let (mut next, mut earned) = ([[LineCode::FINISHED; 10]; LineCode::COUNT], [[0; 10]; LineCode::COUNT]);
    let mut case = 0;
    // Every length, free count, hard total, ace and card value, in one loop because this is const.
    while case < 4 * 5 * 23 * 2 * 10 {
        let (len, free) = (2 + case % 4, 1 + case / 4 % 5);
        let total = Total { hard: (case / 20 % 23) as u8, ace: case / 460 % 2 == 1 };
        let card = case / 920;
        if free <= len && !(total.ace && total.hard == 0) {
            let (code, after) = (LineCode::new(len, free, total).index(), total.with(card as u8 + 1));
            next[code][card] = LineCode::new(len, free - 1, after);
            earned[code][card] = if free == 1 { points(after, len) as u16 } else { 0 };
        }
        case += 1;
    }
    (next, earned)
};

/// The indices of the row and the column through each grid cell.
pub(crate) static CELL_LINES: [[usize; 2]; 16] = {
    let mut lines = [[0; 2]; 16];
    let mut cell = 0;
    while cell < 16 {
        if let Some([row, column]) = Spot::from_index(cell).lines() {
            lines[cell] = [row.index(), column.index()];
        }
        cell += 1;
    }
    lines
};

/// A grid cell, 0 to 15, or [`DISCARD`].
pub(crate) type Cell = usize;
pub(crate) const DISCARD: Cell = 16;

/// One way to play the card in hand.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    pub(crate) cell: Cell,
    /// The points of the lines that the move finishes.
    pub(crate) earned: u8,
    pub(crate) after: State,
}

pub(crate) type Placements = ArrayVec<Placement, 17>;

/// A board between two cards. A `card` is an index here: 0 for an ace to 9 for a ten.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct State {
    pub(crate) lines: [LineCode; 9],
    /// A bit for each free cell.
    pub(crate) free: u16,
    pub(crate) discards_left: u8,
    pub(crate) unseen: [u8; 10],
}

impl State {
    /// The state of a grid of card values, 1 to 10, with 0 for a free cell.
    pub(crate) fn new(grid: &[u8; 16], discards_left: u8, unseen: Unseen) -> Self {
        let (mut totals, mut free_spots) = ([Total::default(); 9], [0; 9]);
        for (&value, lines) in grid.iter().zip(&CELL_LINES) {
            for &line in lines {
                totals[line] = totals[line].with(value);
                free_spots[line] += usize::from(value == 0);
            }
        }
        let lines = Line::ALL.map(|line| LineCode::new(line.len(), free_spots[line.index()], totals[line.index()]));
        let free = (0..16).map(|cell| u16::from(grid[cell] == 0) << cell).sum();
        Self { lines, free, discards_left, unseen: unseen.counts().map(|count| count as u8) }
    }

    pub(crate) fn start() -> Self {
        Self::new(&[0; 16], 4, Unseen::FULL_DECK)
    }

    /// The position's board, with its card already out of the deck.
    pub(crate) fn holding(position: &Position) -> Self {
        Self::new(&grid_values(position.board()), discards_left(position.board()), position.unseen())
    }

    pub(crate) const fn is_over(&self) -> bool {
        self.free == 0
    }

    /// Free grid spots plus discards left: the most cards that can still be dealt.
    pub(crate) const fn open_spots(&self) -> u32 {
        self.free.count_ones() + self.discards_left as u32
    }

    pub(crate) fn free_cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let mut rest = self.free;
        std::iter::from_fn(move || {
            let cell = (rest != 0).then(|| rest.trailing_zeros() as usize % 16);
            rest &= rest.wrapping_sub(1);
            cell
        })
    }

    /// The free cells, and then the discard if one is left.
    #[inline]
    pub(crate) fn legal_cells(&self) -> impl Iterator<Item = Cell> + use<> {
        self.free_cells().chain((self.discards_left > 0).then_some(DISCARD))
    }

    /// Each card that can come next, its chance, and this state with that card out of the deck.
    pub(crate) fn draws(&self) -> impl Iterator<Item = (usize, f64, Self)> {
        let share = 1.0 / f64::from(self.unseen.iter().sum::<u8>());
        (0..10).filter(|&card| self.unseen[card] > 0).map(move |card| {
            let mut holding = *self;
            holding.unseen[card] -= 1;
            (card, f64::from(self.unseen[card]) * share, holding)
        })
    }

    #[inline]
    pub(crate) fn play(&self, cell: Cell, card: usize) -> Placement {
        let mut placement = Placement { cell, earned: 0, after: *self };
        if cell == DISCARD {
            placement.after.discards_left -= 1;
            return placement;
        }
        placement.after.free &= !(1 << cell);
        for line in CELL_LINES[cell] {
            placement.earned += self.lines[line].payouts()[card] as u8;
            placement.after.lines[line] = self.lines[line].with(card);
        }
        placement
    }

    /// The ways to play `card`, less those that mirror an earlier one.
    #[inline]
    pub(crate) fn placements(&self, card: usize) -> Placements {
        let distinct = Self { free: self.free & !self.mirrored_cells(), ..*self };
        let mut placements: Placements = distinct.free_cells().map(|cell| self.play(cell, card)).collect();
        if self.discards_left > 0 {
            placements.push(self.play(DISCARD, card));
        }
        placements
    }

    /// The cells of every line that has an earlier twin: one with the same code and free cells.
    #[inline]
    fn mirrored_cells(&self) -> u16 {
        /// A line, its cells, a later line of the same shape, and how many cells later that lies.
        const TWINS: [(usize, u16, usize, u32); 6] = [
            (0, 0b11111, 1, 5),
            (2, 0b111 << 10, 3, 3),
            (4, 0b100001, 8, 4),
            (5, 0b10_0100_0100_0010, 6, 1),
            (5, 0b10_0100_0100_0010, 7, 2),
            (6, 0b100_1000_1000_0100, 7, 1),
        ];
        TWINS.iter().fold(0, |mirrored, &(line, cells, twin, shift)| {
            let same = (self.lines[line] == self.lines[twin]) & (self.free & cells == self.free >> shift & cells);
            mirrored | (u16::from(same) * (cells << shift))
        })
    }

    /// The whole state in 96 bits. A line's free count follows from the free cells.
    #[inline]
    pub(crate) fn key(&self) -> u128 {
        let board = self.lines.iter().fold(u64::from(self.free), |key, code| key << 5 | u64::from(code.0 % 32));
        let deck = self.unseen.iter().rev().fold(0, |key, &count| key << 3 | u64::from(count));
        u128::from(deck) << 64 | u128::from(board << 3 | u64::from(self.discards_left))
    }
}

#[cfg(any(test, feature = "lab"))]
impl State {
    /// The ways to play each card of a game of random moves, in which every card value is as likely as any other.
    pub(crate) fn random_game(dice: &mut crate::cards::Dice) -> Vec<Placements> {
        let mut any_of = |choices: usize| usize::from(dice.between(0..=choices as u16 - 1));
        let (mut state, mut turns) = (Self::start(), Vec::new());
        while !state.is_over() {
            let draws: Vec<_> = state.draws().collect();
            let (card, _, holding) = draws[any_of(draws.len())];
            let placements = holding.placements(card);
            state = placements[any_of(placements.len())].after;
            turns.push(placements);
        }
        turns
    }
}

/// The position's card, as [`State`] numbers cards.
pub(crate) fn card_in_hand(position: &Position) -> usize {
    usize::from(position.card().value()) - 1
}

/// Each grid cell's card value, or 0.
pub(crate) fn grid_values(board: &Board) -> [u8; 16] {
    std::array::from_fn(|cell| board.card(Spot::from_index(cell)).map_or(0, |card| card.value()))
}

pub(super) fn discards_left(board: &Board) -> u8 {
    board.free_discards().count() as u8
}
