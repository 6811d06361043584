//! A solitaire position as numbers. `docs/python.md` explains each field.

use std::mem;
use std::sync::LazyLock;

use blackjack::cards::{Card, Total};
use blackjack::solitaire::{Board, Line, Position, Spot};
use pyo3::PyResult;

use super::{DISCARD_ACTION, action_for_spot};
use crate::arguments::value_error;
use crate::card_pool::CardPool;
use crate::layout::{ObservationField, ObservationLayout};

/// The grid has four rows and five columns.
const LINE_COUNT: usize = Line::ALL.len();

const GRID: ObservationField = ObservationField::first("grid", 16, 0..=10);
const CARD: ObservationField = GRID.next("card", 1, 0..=10);
const DISCARDS_LEFT: ObservationField = CARD.next("discards_left", 1, 0..=4);
const UNSEEN: ObservationField = DISCARDS_LEFT.next("unseen", 10, 0..=16);
const TOTALS: ObservationField = UNSEEN.next("totals", LINE_COUNT, 0..=50);
const SOFT: ObservationField = TOTALS.next("soft", LINE_COUNT, 0..=1);
const FREE: ObservationField = SOFT.next("free", LINE_COUNT, 0..=5);

pub const LAYOUT: ObservationLayout = ObservationLayout {
    fields: &[GRID, CARD, DISCARDS_LEFT, UNSEEN, TOTALS, SOFT, FREE],
    width: FREE.end,
    action_count: DISCARD_ACTION as usize + 1,
};

/// An observation of solitaire that can be updated one move at a time.
#[derive(Clone, Copy)]
pub struct SolitaireObservation {
    /// The entries of the observation, arranged as [`LAYOUT`] says.
    numbers: [u8; LAYOUT.width],
    line_totals: [Total; LINE_COUNT],
}

/// The observation of an empty board, before the first card is turned up.
static EMPTY_BOARD: LazyLock<SolitaireObservation> = LazyLock::new(|| {
    let mut empty = SolitaireObservation { numbers: [0; LAYOUT.width], line_totals: Default::default() };
    empty.numbers[DISCARDS_LEFT.start] = Spot::discards().count() as u8;
    for card in Card::all() {
        *empty.unseen_count_mut(card) += 1;
    }
    for line in Line::ALL {
        empty.numbers[FREE.start + line.index()] = line.spots().len() as u8;
    }
    empty
});

impl SolitaireObservation {
    /// Computes the observation of a board. `card_to_place` is `None` once the game is over.
    pub fn new(board: &Board, card_to_place: Option<Card>) -> Self {
        let mut observation = *EMPTY_BOARD;
        for spot in Spot::grid().chain(Spot::discards()) {
            if let Some(card) = board.card(spot) {
                observation.turn_up_card(card);
                observation.place_card(spot);
            }
        }
        if let Some(card) = card_to_place {
            observation.turn_up_card(card);
        }
        observation
    }

    /// Makes `card` the card to place, and removes it from the count of unseen cards.
    pub fn turn_up_card(&mut self, card: Card) {
        self.numbers[CARD.start] = card.value();
        *self.unseen_count_mut(card) -= 1;
    }

    /// Moves the card to place onto `spot`, and updates that spot's row and column. A discard only uses up a discard.
    pub fn place_card(&mut self, spot: Spot) {
        let value = mem::take(&mut self.numbers[CARD.start]);
        let Some(lines) = spot.lines() else {
            self.numbers[DISCARDS_LEFT.start] -= 1;
            return;
        };
        self.numbers[GRID.start + usize::from(action_for_spot(spot))] = value;
        for index in lines.map(Line::index) {
            let total = self.line_totals[index].with(value);
            self.line_totals[index] = total;
            self.numbers[TOTALS.start + index] = total.value();
            self.numbers[SOFT.start + index] = total.is_soft().into();
            self.numbers[FREE.start + index] -= 1;
        }
    }

    /// The points of the row and the column through `spot`, counting only a line that is full. Just after a move to
    /// `spot`, this is the move's reward. `board` must be the board that this observation shows.
    pub fn points_of_full_lines(&self, board: &Board, spot: Spot) -> u8 {
        let Some([row, column]) = spot.lines() else { return 0 };
        let points_if_full = |line: Line| {
            let free_spots = self.numbers[FREE.start + line.index()];
            if free_spots == 0 { board.line(line).points() } else { 0 }
        };
        points_if_full(row) + points_if_full(column)
    }

    /// Copies the observation to the start of `output`, as floats.
    pub fn write(&self, output: &mut [f32]) {
        output[..LAYOUT.width].copy_from_slice(&self.numbers.map(f32::from));
    }

    /// Sets `mask[action]` to whether that action has a free spot.
    pub fn write_mask(&self, mask: &mut [bool]) {
        for (is_legal, &card_value) in mask.iter_mut().zip(&self.numbers[GRID.range()]) {
            *is_legal = card_value == 0;
        }
        mask[usize::from(DISCARD_ACTION)] = self.numbers[DISCARDS_LEFT.start] > 0;
    }

    /// The entry that counts the unseen cards with the same value as `card`.
    fn unseen_count_mut(&mut self, card: Card) -> &mut u8 {
        &mut self.numbers[UNSEEN.start + usize::from(card.value()) - 1]
    }
}

/// Builds a position whose cards have the values in `observation`, or returns `None` if the grid is full. The suits are
/// made up. Every card that is not on the grid, to be placed or unseen must have been discarded.
pub fn read_position(observation: &[f32]) -> PyResult<Option<Position>> {
    let mut pool = CardPool::full_deck();
    let grid = read_grid(observation, &mut pool)?;
    if grid.iter().all(Option::is_some) {
        return Ok(None);
    }
    let Some(card) = pool.take(observation[CARD.start])? else {
        return Err(value_error("`card` is 0, so there is none to place"));
    };
    let discards = pool.without_unseen(&observation[UNSEEN.range()]);
    let board = Board::new(grid, discards).map_err(|_| value_error("`unseen` does not agree with the other fields"))?;
    Position::new(board, card).map(Some).map_err(value_error)
}

/// The points of the finished hands on the grid of `observation`.
pub fn read_score(observation: &[f32]) -> PyResult<u8> {
    let grid = read_grid(observation, &mut CardPool::full_deck())?;
    Ok(Board::new(grid, []).map_err(value_error)?.score())
}

/// Takes a card from `pool` for each filled spot of the grid.
fn read_grid(observation: &[f32], pool: &mut CardPool) -> PyResult<Vec<Option<Card>>> {
    observation[GRID.range()].iter().map(|&value| pool.take(value)).collect()
}
