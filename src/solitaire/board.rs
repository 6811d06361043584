//! The cards that have been placed.

use std::fmt;

use super::layout::{ALL_SPOTS, GRID_SPOTS};
use super::{Line, LineScore, Spot};
use crate::cards::{Card, Hand, Unseen};

/// Why a card cannot go on a spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// This spot already holds this card.
    #[error("spot {0} is taken by {1}")]
    Taken(Spot, Card),
    /// The grid is full.
    #[error("the game is over")]
    GameOver,
}

/// Why cards do not make a board or a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// The grid was given this many spots.
    #[error("a grid has 16 spots, but {0} were given")]
    GridSize(usize),
    /// This many cards were discarded.
    #[error("at most 4 cards can be discarded, but {0} were given")]
    Discards(usize),
    /// This card is in two places.
    #[error("{0} appears twice, and solitaire uses one deck")]
    Repeated(Card),
    /// There is a card to play, but the game is over.
    #[error("the grid is full, so there is no move to make")]
    Full,
}

/// The grid and the discards. The default board is empty.
///
/// ```
/// use blackjack::cards::parse_cards;
/// use blackjack::solitaire::Board;
///
/// let cards = parse_cards("KS 2C 3C 5C AS  AH 2D 4D 4H KH  7C 7D 7H  10C 7S 4S")?;
/// let board = Board::new(cards.into_iter().map(Some), [])?;
/// assert_eq!(board.score(), 67);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board([Option<Card>; ALL_SPOTS]);

impl Board {
    /// The board with these 16 grid spots, in order, and these discards.
    ///
    /// # Errors
    /// When there are not 16 spots, there are more than 4 discards, or a card appears twice.
    pub fn new(
        grid: impl IntoIterator<Item = Option<Card>>,
        discards: impl IntoIterator<Item = Card>,
    ) -> Result<Self, BoardError> {
        let mut spots: Vec<_> = grid.into_iter().collect();
        if spots.len() != GRID_SPOTS {
            return Err(BoardError::GridSize(spots.len()));
        }
        spots.extend(discards.into_iter().map(Some));
        if spots.len() > ALL_SPOTS {
            return Err(BoardError::Discards(spots.len() - GRID_SPOTS));
        }
        let board = Self(std::array::from_fn(|index| spots.get(index).copied().flatten()));
        match Card::first_repeat(board.cards()) {
            Some(card) => Err(BoardError::Repeated(card)),
            None => Ok(board),
        }
    }

    /// The card on `spot`, if any.
    pub const fn card(&self, spot: Spot) -> Option<Card> {
        self.0[spot.index()]
    }

    /// The first free discard spot, if any.
    pub fn free_discard(&self) -> Option<Spot> {
        self.free_discards().next()
    }

    /// Whether all 16 grid spots are filled.
    pub fn is_full(&self) -> bool {
        // Counting is faster than stopping at the first free spot, which is a branch that is hard to predict.
        self.free_grid_spots().count() == 0
    }

    /// The cards in one row or column, with its free spots and its points.
    pub fn line(&self, line: Line) -> LineScore {
        LineScore { line, hand: Hand::from_dealt(line.spots().filter_map(|spot| self.card(spot))) }
    }

    /// The points of the finished hands, which on a full grid is the final score.
    pub fn score(&self) -> u8 {
        Line::ALL.iter().map(|&line| self.line(line).points()).sum()
    }

    /// Whether `line` is not bust yet but must end bust, whichever of the cards that are not on the board fill it.
    pub(crate) fn is_doomed(&self, line: Line) -> bool {
        let score = self.line(line);
        !score.hand.is_bust() && score.must_end_bust(Unseen::full_deck_without(self.cards()))
    }

    /// The grid spots that hold no card, in order.
    pub(crate) fn free_grid_spots(&self) -> impl Iterator<Item = Spot> {
        Spot::grid().filter(|&spot| self.card(spot).is_none())
    }

    /// The discard spots that hold no card, in order.
    pub(crate) fn free_discards(&self) -> impl Iterator<Item = Spot> {
        Spot::discards().filter(|&spot| self.card(spot).is_none())
    }

    /// Every card on the board, discards included, in the order of the spots.
    pub(crate) fn cards(&self) -> impl Iterator<Item = Card> {
        self.0.into_iter().flatten()
    }

    /// A copy of the board with `card` on `spot`, or an error if that spot is taken.
    pub(crate) fn with_card(mut self, spot: Spot, card: Card) -> Result<Self, MoveError> {
        match self.0[spot.index()].replace(card) {
            Some(occupant) => Err(MoveError::Taken(spot, occupant)),
            None => Ok(self),
        }
    }
}

/// Writes four rows and a line of discards. A free spot is shown as its number.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cell = |spot| match self.card(spot) {
            Some(card) => format!("{card:>4}"),
            None => format!("{spot:>4}"),
        };
        for row in Line::ALL.into_iter().filter(|line| line.is_row()) {
            let indent = if row.len() < Line::ALL[0].len() { "    " } else { "" };
            writeln!(f, "{indent}{}", row.spots().map(cell).collect::<String>())?;
        }
        write!(f, "Discards:{}", Spot::discards().map(cell).collect::<String>())
    }
}
