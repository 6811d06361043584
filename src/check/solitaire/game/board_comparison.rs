//! Comparing the board that a program prints with the checker's board, to notice when the checker has misread a card.

use crate::cards::Card;
use crate::notation::printed_board::find_boards;
use crate::solitaire::{Board, Spot};

/// How the grid that a program printed compares with the checker's grid.
#[derive(PartialEq, Eq)]
pub(super) enum BoardComparison {
    /// The program has printed no board that can be read.
    NoBoard,
    /// No board has been read, and the checker picked this first card from several cards in the reply.
    FirstCardUnconfirmed(Card),
    Same,
    /// The grids differ, and `spot` is the first spot where they do.
    Different {
        spot: Spot,
        printed: Option<Card>,
        expected: Option<Card>,
    },
}

impl BoardComparison {
    /// Compares the last board that is printed in `text` with the `expected` board.
    pub(super) fn of_reply(text: &str, expected: &Board) -> Self {
        let Some(printed_board) = find_boards(text).pop() else { return Self::NoBoard };
        match Spot::grid().zip(printed_board.grid).find(|&(spot, printed)| printed != expected.card(spot)) {
            Some((spot, printed)) => Self::Different { spot, printed, expected: expected.card(spot) },
            None => Self::Same,
        }
    }

    /// Compares again with the last board in `text`. If `text` has no board, the earlier comparison stands.
    pub(super) fn update(&mut self, text: &str, expected: &Board) {
        let comparison = Self::of_reply(text, expected);
        if comparison != Self::NoBoard {
            *self = comparison;
        }
    }

    /// A sentence that says why the checker may have misread the game, or `None` if nothing suggests that.
    pub(super) fn doubt(&self) -> Option<String> {
        let name = |card: Option<Card>| card.map_or("nothing".into(), |card| card.to_string());
        match *self {
            Self::NoBoard | Self::Same => None,
            Self::FirstCardUnconfirmed(card) => {
                Some(format!("{card} was taken for the first card, but no board could be read to confirm that."))
            }
            Self::Different { spot, printed, expected } => Some(format!(
                "The program's board has {} on spot {spot}, where the checker expected {}.",
                name(printed),
                name(expected)
            )),
        }
    }
}
