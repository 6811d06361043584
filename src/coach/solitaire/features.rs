//! The inputs of the two networks. Play and training share this one encoder.
//!
//! A feature is one fact about the board, such as "this line is crossed by a line with code 75". Each feature has a
//! number. For each number a network learns a list of weights, called an embedding, and its first layer adds up the
//! embeddings of the features that are present.
//!
//! The features describe the board as a graph: unfinished lines are its nodes, and a free cell joins its row to its
//! column. No feature names a particular row or column, so all 48 mirror images of a board look the same.

use super::line_code::LineCode;
use super::state::{BoardState, CELL_LINES};
use super::{CARD_VALUES, CELLS, DISCARDS, LINES};
use crate::cards::Unseen;

/// The first of the features "this line has code c".
const OWN_LINE_START: usize = 0;
/// The first of the features "a line with code c crosses this line at a free cell".
const CROSSING_LINE_START: usize = OWN_LINE_START + LineCode::COUNT;
/// The first of the features "the board has an unfinished line with code c".
const ANY_LINE_START: usize = CROSSING_LINE_START + LineCode::COUNT;
/// The first of the features "f cells are free and d discards are left".
const STAGE_START: usize = ANY_LINE_START + LineCode::COUNT;
/// The first of the features for the unseen cards, one for each card value.
const DECK_START: usize = STAGE_START + (CELLS + 1) * (DISCARDS + 1);
/// How many different features there are, and so how many embeddings a network has.
pub(super) const FEATURE_COUNT: usize = DECK_START + CARD_VALUES;

/// A short list of feature numbers.
#[derive(Clone, Copy, Default)]
pub(crate) struct FeatureList {
    features: [u16; 15],
    len: u16,
}

impl FeatureList {
    #[inline(always)]
    fn push(&mut self, feature: usize) {
        self.push_if(true, feature);
    }

    /// Adds `feature` to the list if `condition` is true. To avoid a branch, it is always written but not always
    /// counted.
    #[inline(always)]
    fn push_if(&mut self, condition: bool, feature: usize) {
        self.features[usize::from(self.len)] = feature as u16;
        self.len += u16::from(condition);
    }

    #[inline(always)]
    pub(crate) fn as_slice(&self) -> &[u16] {
        &self.features[..self.len.into()]
    }
}

/// The features of one board, apart from those of its deck.
pub(crate) struct Features {
    /// The features that all lines share: the stage of the game, and the code of every unfinished line.
    pub(crate) board: FeatureList,
    /// Each line's own features, indexed by line: its code, and the codes of the lines that cross it at a free cell. A
    /// finished line has none.
    pub(crate) lines: [FeatureList; LINES],
}

impl Features {
    /// Lists the features that are present in `state`.
    #[inline(always)]
    pub(crate) fn of(state: &BoardState) -> Self {
        let mut board = FeatureList::default();
        let mut lines = [FeatureList::default(); LINES];
        let free_cells = state.free_mask.count_ones() as usize;
        board.push(STAGE_START + free_cells * (DISCARDS + 1) + usize::from(state.discards_left));
        for (line, code) in lines.iter_mut().zip(state.lines) {
            board.push_if(!code.is_finished(), ANY_LINE_START + code.index());
            line.push_if(!code.is_finished(), OWN_LINE_START + code.index());
        }
        for cell in state.free_cells() {
            let [row, column] = CELL_LINES[cell];
            lines[row].push(CROSSING_LINE_START + state.lines[column].index());
            lines[column].push(CROSSING_LINE_START + state.lines[row].index());
        }
        Self { board, lines }
    }
}

/// How common one card value is among the unseen cards.
#[derive(Clone, Copy)]
pub(crate) struct DeckFeature {
    /// The feature's number.
    pub(crate) feature: u16,
    /// The factor for the feature's embedding. It is positive if the value is more common than in a full deck, and
    /// negative if it is rarer.
    pub(crate) surplus: f32,
}

/// One feature for each card value, aces first, which compares the `unseen` cards with a full deck.
#[inline(always)]
pub(crate) fn deck_features(unseen: &[u8; CARD_VALUES]) -> [DeckFeature; CARD_VALUES] {
    let scale_to_full_deck = 52.0 / f32::from(unseen.iter().sum::<u8>());
    let full_deck = Unseen::FULL_DECK.counts();
    std::array::from_fn(|card| DeckFeature {
        feature: (DECK_START + card) as u16,
        surplus: (f32::from(unseen[card]) * scale_to_full_deck - f32::from(full_deck[card])) / 2.0,
    })
}
