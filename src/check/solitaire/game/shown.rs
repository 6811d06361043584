//! Whether the program's own board bears out the cards that we take it to have dealt.

use crate::cards::Card;
use crate::notation::printed_board::boards_in;
use crate::solitaire::{Board, Spot};

#[derive(PartialEq, Eq)]
pub(super) enum Shown {
    Nothing,
    /// No board has been read, and this was one of several cards that might have been the first.
    Unconfirmed(Card),
    Same,
    /// The first spot that differs, with the program's card and ours.
    Other(Spot, Option<Card>, Option<Card>),
}

impl Shown {
    pub(super) fn in_reply(text: &str, board: &Board) -> Self {
        let Some(printed) = boards_in(text).pop() else { return Self::Nothing };
        let difference = Spot::grid().zip(printed.grid).find(|&(spot, card)| card != board.card(spot));
        difference.map_or(Self::Same, |(spot, card)| Self::Other(spot, card, board.card(spot)))
    }

    pub(super) fn update(&mut self, text: &str, board: &Board) {
        match Self::in_reply(text, board) {
            Self::Nothing => {}
            shown => *self = shown,
        }
    }

    /// Why the game may have been misread.
    pub(super) fn doubt(&self) -> Option<String> {
        let name = |card: Option<Card>| card.map_or("nothing".into(), |card| card.to_string());
        match *self {
            Self::Nothing | Self::Same => None,
            Self::Unconfirmed(card) => {
                Some(format!("{card} was taken for the first card, but no board could be read to confirm that."))
            }
            Self::Other(spot, its, ours) => Some(format!(
                "The program's board has {} on spot {spot}, where the checker expected {}.",
                name(its),
                name(ours)
            )),
        }
    }
}
