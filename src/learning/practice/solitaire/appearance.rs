//! Changes how a solitaire position looks without changing what its moves are worth: the grid can be mirrored, and a
//! card can be replaced by any other card of the same value.

use crate::cards::{Card, Deck, Dice};
use crate::coach::order::sort_highest_first;
use crate::coach::solitaire::state::grid_values;
use crate::coach::solitaire::symmetry::{self, SYMMETRIES};
use crate::history::deals;
use crate::solitaire::{Board, Position, Spot};

/// One fixed form of `position`. All positions that differ only by mirroring, suits and pictures have the same form.
pub fn standard_form(position: &Position) -> Position {
    let grid = symmetry::canonical(&grid_values(position.board()));
    rebuild(position, grid, Card::all().collect())
}

/// An equivalent position with random suits and pictures. Its grid is a different mirror image, if there is one.
pub fn random_form(position: &Position, dice: &mut Dice) -> Position {
    let grid = grid_values(position.board());
    let mirror_images: Vec<_> =
        (0..SYMMETRIES).map(|index| symmetry::mirror_image(&grid, index)).filter(|&image| image != grid).collect();
    let mut deck = Deck::new(&deals::fresh(dice).into());
    let mut shuffled_cards = Vec::new();
    for _ in Card::all() {
        shuffled_cards.push(deck.draw());
    }
    rebuild(position, dice.pick(&mirror_images).unwrap_or(grid), shuffled_cards)
}

/// Builds a position with the card values in `grid`, where 0 is an empty spot. The card in hand and the discards have
/// the same values as in `original`. For each value, the first unused card of that value in `cards` is taken.
fn rebuild(original: &Position, grid: [u8; 16], mut cards: Vec<Card>) -> Position {
    let card_in_hand = take_card(&mut cards, original.card().value()).expect("the values come from one deck");
    let mut grid_cards = Vec::new();
    for value in grid {
        grid_cards.push(take_card(&mut cards, value));
    }

    // The order of the discards does not matter, so they are sorted from the lowest value up.
    let mut discard_values: Vec<_> =
        Spot::discards().filter_map(|spot| original.board().card(spot)).map(Card::value).collect();
    sort_highest_first(&mut discard_values, |&value| -f64::from(value));
    let mut discards = Vec::new();
    for value in discard_values {
        discards.push(take_card(&mut cards, value).expect("the values come from one deck"));
    }

    let board = Board::new(grid_cards, discards).expect("no card is taken twice");
    Position::new(board, card_in_hand).expect("no card is taken twice")
}

/// Removes the first card that has this value from `cards`, and returns it. Returns `None` if there is no such card.
fn take_card(cards: &mut Vec<Card>, value: u8) -> Option<Card> {
    let index = cards.iter().position(|card| card.value() == value)?;
    Some(cards.remove(index))
}
