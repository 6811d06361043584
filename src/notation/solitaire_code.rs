//! A position as one short word, for addresses and storage.

use crate::cards::Card;
use crate::solitaire::{Board, Position, Spot};

/// A letter for each card, in the order of [`Card::all`].
const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const FREE: char = '-';

impl Position {
    /// Spots 1 to 20, and then the card in hand.
    pub(crate) fn to_code(self) -> String {
        let letter = |card| Card::all().zip(LETTERS.chars()).find(|pair| pair.0 == card).map(|pair| pair.1);
        let cards = Spot::grid().chain(Spot::discards()).map(|spot| self.board().card(spot)).chain([Some(self.card())]);
        cards.map(|card| card.and_then(letter).unwrap_or(FREE)).collect()
    }

    pub(crate) fn from_code(code: &str) -> Option<Self> {
        let card = |letter| Card::all().nth(LETTERS.find(letter)?);
        let letters: [char; 21] = code.chars().collect::<Vec<_>>().try_into().ok()?;
        let mut position = Self::new(Board::default(), card(letters[20])?).ok()?;
        for (spot, letter) in Spot::grid().chain(Spot::discards()).zip(letters).filter(|pair| pair.1 != FREE) {
            let placed = Self::new(*position.board(), card(letter)?).ok()?.after(spot).ok()?;
            position = Self::new(placed, position.card()).ok()?;
        }
        Some(position)
    }
}
