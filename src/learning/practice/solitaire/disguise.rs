//! One position in its many looks: mirrored, and with other suits and pictures.

use crate::cards::{Card, Deck, Dice};
use crate::coach::order::sort_highest_first;
use crate::coach::solitaire::state::grid_values;
use crate::coach::solitaire::symmetry::{self, SYMMETRIES};
use crate::history::deals;
use crate::solitaire::{Board, Position, Spot};

/// The same position for all of its looks.
pub fn plain(position: &Position) -> Position {
    with_cards(position, symmetry::canonical(&grid_values(position.board())), Card::all().collect())
}

/// A look at random. It is a mirror image, unless the position is its own.
pub fn disguised(position: &Position, dice: &mut Dice) -> Position {
    let grid = grid_values(position.board());
    let others: Vec<_> =
        (0..SYMMETRIES).map(|each| symmetry::image(&grid, each)).filter(|&each| each != grid).collect();
    let mut deck = Deck::new(&deals::fresh(dice).into());
    with_cards(position, dice.pick(&others).unwrap_or(grid), Card::all().map(|_| deck.draw()).collect())
}

/// `position` with `grid` for its own, each value being shown by the first such card left in `deck`.
fn with_cards(position: &Position, grid: [u8; 16], mut deck: Vec<Card>) -> Position {
    let mut take = |value: u8| deck.iter().position(|card| card.value() == value).map(|index| deck.remove(index));
    let mut discards: Vec<_> =
        Spot::discards().filter_map(|spot| position.board().card(spot)).map(Card::value).collect();
    sort_highest_first(&mut discards, |&value| -f64::from(value));
    let (card, grid) = (take(position.card().value()), grid.map(&mut take));
    let board = Board::new(grid, discards.into_iter().filter_map(take)).ok();
    board.zip(card).and_then(|(board, card)| Position::new(board, card).ok()).expect("the values come from one deck")
}
