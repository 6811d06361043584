//! A solitaire position as numbers. `docs/python.md` explains each field.

use std::sync::LazyLock;

use blackjack::cards::{Card, Total};
use blackjack::solitaire::{Board, Line, Position, Spot};
use pyo3::PyResult;

use super::{DISCARD, action_of};
use crate::layout::{Field, Layout, SpareCards};
use crate::value_error;

const GRID: Field = Field::first("grid", 16, 0..=10);
const CARD: Field = GRID.then("card", 1, 0..=10);
const DISCARDS_LEFT: Field = CARD.then("discards_left", 1, 0..=4);
const UNSEEN: Field = DISCARDS_LEFT.then("unseen", 10, 0..=16);
const TOTALS: Field = UNSEEN.then("totals", 9, 0..=50);
const SOFT: Field = TOTALS.then("soft", 9, 0..=1);
const FREE: Field = SOFT.then("free", 9, 0..=5);

pub const LAYOUT: Layout = Layout {
    fields: &[GRID, CARD, DISCARDS_LEFT, UNSEEN, TOTALS, SOFT, FREE],
    width: FREE.end,
    actions: DISCARD as usize + 1,
};

#[derive(Clone, Copy)]
pub struct Observation {
    numbers: [u8; LAYOUT.width],
    totals: [Total; 9],
}

/// Before the first card is turned up.
static EMPTY: LazyLock<Observation> = LazyLock::new(|| {
    let mut empty = Observation { numbers: [0; LAYOUT.width], totals: Default::default() };
    empty.numbers[DISCARDS_LEFT.start] = Spot::discards().count() as u8;
    Card::all().for_each(|card| *empty.unseen(card) += 1);
    Line::ALL.into_iter().for_each(|line| empty.numbers[FREE.start + line.index()] = line.spots().len() as u8);
    empty
});

impl Observation {
    pub fn of(board: &Board, card: Option<Card>) -> Self {
        let mut observation = *EMPTY;
        for spot in Spot::grid().chain(Spot::discards()) {
            if let Some(placed) = board.card(spot) {
                observation.turn_up(placed);
                observation.put_down(spot);
            }
        }
        card.into_iter().for_each(|card| observation.turn_up(card));
        observation
    }

    pub fn turn_up(&mut self, card: Card) {
        self.numbers[CARD.start] = card.value();
        *self.unseen(card) -= 1;
    }

    /// Follows the move to `spot` that gave `board`, and returns the points of the hands that it finished.
    pub fn place(&mut self, board: &Board, spot: Spot) -> u8 {
        self.put_down(spot);
        let points =
            |line: Line| if self.numbers[FREE.start + line.index()] == 0 { board.line(line).points() } else { 0 };
        spot.lines().map_or(0, |[row, column]| points(row) + points(column))
    }

    pub fn write(&self, numbers: &mut [f32]) {
        numbers[..LAYOUT.width].copy_from_slice(&self.numbers.map(f32::from));
    }

    /// Marks the actions that have a free spot.
    pub fn write_mask(&self, mask: &mut [bool]) {
        mask.iter_mut().zip(&self.numbers[GRID.range()]).for_each(|(is_free, &value)| *is_free = value == 0);
        mask[usize::from(DISCARD)] = self.numbers[DISCARDS_LEFT.start] > 0;
    }

    fn unseen(&mut self, card: Card) -> &mut u8 {
        &mut self.numbers[UNSEEN.start + usize::from(card.value()) - 1]
    }

    fn put_down(&mut self, spot: Spot) {
        let value = std::mem::take(&mut self.numbers[CARD.start]);
        let Some(lines) = spot.lines() else {
            self.numbers[DISCARDS_LEFT.start] -= 1;
            return;
        };
        self.numbers[GRID.start + usize::from(action_of(spot))] = value;
        for index in lines.map(Line::index) {
            let total = self.totals[index].with(value);
            self.totals[index] = total;
            self.numbers[TOTALS.start + index] = total.value();
            self.numbers[SOFT.start + index] = total.is_soft().into();
            self.numbers[FREE.start + index] -= 1;
        }
    }
}

/// A position with these values; `None` for a full grid. The discards are the cards that are accounted for nowhere else.
pub fn position(numbers: &[f32]) -> PyResult<Option<Position>> {
    let mut spare = SpareCards::of_one_deck();
    let grid = numbers[GRID.range()].iter().map(|&value| spare.take(value)).collect::<PyResult<Vec<_>>>()?;
    if grid.iter().all(Option::is_some) {
        return Ok(None);
    }
    let card = spare.take(numbers[CARD.start])?.ok_or_else(|| value_error("`card` is 0, so there is none to place"))?;
    let discards = spare.beyond(&numbers[UNSEEN.range()]);
    let board = Board::new(grid, discards).map_err(|_| value_error("`unseen` does not agree with the other fields"))?;
    Position::new(board, card).map(Some).map_err(value_error)
}
