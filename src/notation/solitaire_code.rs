//! A solitaire position as one short word, for addresses and storage.

use crate::cards::Card;
use crate::solitaire::{ALL_SPOTS, Board, Position, Spot};

/// A letter for each card, in the order of [`Card::all`].
const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
/// The character for a spot with no card.
const FREE_SPOT: char = '-';

impl Position {
    /// Writes the position as 21 characters: one for each of spots 1 to 20, and then one for the card to play.
    pub(crate) fn to_code(self) -> String {
        let on_spots = Spot::grid().chain(Spot::discards()).map(|spot| self.board().card(spot));
        on_spots.chain([Some(self.card())]).map(|card| card.map_or(FREE_SPOT, letter_of_card)).collect()
    }

    /// Reads a position that [`Self::to_code`] wrote. Returns `None` if the code is damaged or breaks the rules.
    pub(crate) fn from_code(code: &str) -> Option<Self> {
        let letters: [char; ALL_SPOTS + 1] = code.chars().collect::<Vec<_>>().try_into().ok()?;
        let [spot_letters @ .., letter_to_play] = letters;
        // The cards are played one by one, because `Board::new` cannot leave a gap between discards.
        let mut board = Board::default();
        for (spot, letter) in Spot::grid().chain(Spot::discards()).zip(spot_letters) {
            if letter != FREE_SPOT {
                let position = Self::new(board, card_of_letter(letter)?).ok()?;
                board = position.after(spot).ok()?;
            }
        }
        Self::new(board, card_of_letter(letter_to_play)?).ok()
    }
}

/// The letter that stands for `card` in a position's code.
fn letter_of_card(card: Card) -> char {
    let index = Card::all().position(|each| each == card).expect("every card is in the deck");
    LETTERS.as_bytes()[index].into()
}

/// The card that `letter` stands for in a position's code, if any.
fn card_of_letter(letter: char) -> Option<Card> {
    Card::all().nth(LETTERS.find(letter)?)
}
