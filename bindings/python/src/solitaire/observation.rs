//! A solitaire position as numbers. `docs/python.md` explains each field.

use blackjack::cards::Card;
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
pub struct Observation([u8; LAYOUT.width]);

impl Observation {
    pub fn of(board: &Board, card: Option<Card>) -> Self {
        let mut observation = Self([0; LAYOUT.width]);
        observation.0[DISCARDS_LEFT.start] = Spot::discards().count() as u8;
        Card::all().for_each(|card| *observation.unseen(card) += 1);
        for spot in Spot::grid().chain(Spot::discards()) {
            if let Some(placed) = board.card(spot) {
                observation.turn_up(placed);
                observation.put_down(spot);
            }
        }
        card.into_iter().for_each(|card| observation.turn_up(card));
        Line::ALL.into_iter().for_each(|line| _ = observation.read_line(board, line));
        observation
    }

    pub fn turn_up(&mut self, card: Card) {
        self.0[CARD.start] = card.value();
        *self.unseen(card) -= 1;
    }

    /// Follows the move to `spot` that gave `board`, and returns the points of the hands that it finished.
    pub fn place(&mut self, board: &Board, spot: Spot) -> u8 {
        self.put_down(spot);
        spot.lines().map_or(0, |[row, column]| self.read_line(board, row) + self.read_line(board, column))
    }

    pub fn write(&self, numbers: &mut [f32]) {
        numbers.iter_mut().zip(self.0).for_each(|(number, entry)| *number = entry.into());
    }

    fn unseen(&mut self, card: Card) -> &mut u8 {
        &mut self.0[UNSEEN.start + usize::from(card.value()) - 1]
    }

    fn put_down(&mut self, spot: Spot) {
        let value = std::mem::take(&mut self.0[CARD.start]);
        match action_of(spot) {
            DISCARD => self.0[DISCARDS_LEFT.start] -= 1,
            cell => self.0[GRID.start + usize::from(cell)] = value,
        }
    }

    /// Returns the line's points.
    fn read_line(&mut self, board: &Board, line: Line) -> u8 {
        let (index, line) = (line.index(), board.line(line));
        self.0[TOTALS.start + index] = line.hand().total();
        self.0[SOFT.start + index] = line.hand().is_soft().into();
        self.0[FREE.start + index] = line.free() as u8;
        line.points()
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
