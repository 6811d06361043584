//! What the network sees of a state. Play and training share this one encoder.
//!
//! The board is a graph: unfinished lines are its nodes, and a free cell joins its row to its
//! column. Nothing names a particular row or column, so all 48 mirror images look the same.

use super::state::{CELL_LINES, LineCode, State};
use crate::cards::Unseen;

/// Where each table of embeddings starts, in rows.
const OWN: usize = 0;
const CROSSING: usize = OWN + LineCode::COUNT;
const ANYWHERE: usize = CROSSING + LineCode::COUNT;
const STAGE: usize = ANYWHERE + LineCode::COUNT;
const DECK: usize = STAGE + 17 * 5;
/// How many embeddings there are.
pub(crate) const ROWS: usize = DECK + 10;

/// A short list of embedding rows, to be added up.
#[derive(Clone, Copy, Default)]
pub(crate) struct Rows {
    rows: [u16; 15],
    len: u16,
}

impl Rows {
    #[inline(always)]
    fn push_if(&mut self, wanted: bool, row: usize) {
        self.rows[usize::from(self.len)] = row as u16;
        self.len += u16::from(wanted);
    }

    #[inline(always)]
    pub(crate) fn as_slice(&self) -> &[u16] {
        &self.rows[..self.len.into()]
    }
}

pub(crate) struct Features {
    /// What every line sees: how far the game is, and all unfinished lines.
    pub(crate) board: Rows,
    /// What each line alone sees: itself, and the lines that cross it at a free cell. Empty for a
    /// finished line.
    pub(crate) lines: [Rows; 9],
}

impl Features {
    #[inline(always)]
    pub(crate) fn of(state: &State) -> Self {
        let (mut board, mut lines) = (Rows::default(), [Rows::default(); 9]);
        board.push_if(true, STAGE + state.free.count_ones() as usize * 5 + usize::from(state.discards_left));
        for (rows, code) in lines.iter_mut().zip(state.lines) {
            board.push_if(!code.is_finished(), ANYWHERE + code.index());
            rows.push_if(!code.is_finished(), OWN + code.index());
        }
        for cell in state.free_cells() {
            let [row, column] = CELL_LINES[cell];
            lines[row].push_if(true, CROSSING + state.lines[column].index());
            lines[column].push_if(true, CROSSING + state.lines[row].index());
        }
        Self { board, lines }
    }
}

/// For each card value, its embedding row and how much richer in it the deck is than a fresh one.
#[inline(always)]
pub(crate) fn deck_features(unseen: &[u8; 10]) -> [(u16, f32); 10] {
    let per_card = 52.0 / f32::from(unseen.iter().sum::<u8>());
    let full = Unseen::FULL_DECK.counts();
    std::array::from_fn(|card| {
        ((DECK + card) as u16, (f32::from(unseen[card]) * per_card - f32::from(full[card])) / 2.0)
    })
}
