//! One game of solitaire, from the shuffle to the last card.

use std::fmt;

use super::{Board, MoveError, Position, Spot, Strategy};
use crate::cards::{Card, Deal, DealDice, DealError, DealNumber, Deck, Dice};

/// A game of solitaire. [`Self::position`] shows the board and the card to play, and [`Self::apply`] places that card.
#[derive(Clone)]
pub struct Game {
    dice: DealDice,
    deck: Deck,
    board: Board,
    /// The card to play; `None` once the grid is full.
    card: Option<Card>,
}

impl Game {
    /// Shuffles and turns up the first card.
    ///
    /// # Errors
    /// When the deal stacks a card twice.
    pub fn new(deal: &Deal) -> Result<Self, DealError> {
        match Card::first_repeat(deal.stack().iter().copied()) {
            Some(card) => Err(DealError::Repeated(card)),
            None => Ok(Self::start(deal)),
        }
    }

    /// Makes a game that has reached `position`, with the unseen cards shuffled by `number`. Playing on with several
    /// different numbers is a fair way to look ahead.
    ///
    /// [`Self::dealt`] starts with the board's cards, in the order of their spots. The order of the unseen cards for a
    /// given number may change between releases, which the order of a deal never does.
    pub fn from_position(position: &Position, number: DealNumber) -> Self {
        let Position { board, card } = *position;
        let shown: Vec<_> = board.cards().chain([card]).collect();
        let deck = Deck::partly_dealt(&shown, position.unseen(), number);
        Self { dice: DealDice::for_reshuffle(number), deck, board, card: Some(card) }
    }

    /// Shuffles and turns up the first card, without checking the deal for repeated cards.
    fn start(deal: &Deal) -> Self {
        let mut deck = Deck::new(deal);
        let card = Some(deck.draw());
        Self { dice: DealDice::for_deal(deal.number()), deck, board: Board::default(), card }
    }

    /// The cards placed so far.
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// What the player sees, or `None` when the game is over.
    pub fn position(&self) -> Option<Position> {
        self.card.map(|card| Position { board: self.board, card })
    }

    /// Every card turned up so far, in order, the one to play included.
    pub fn dealt(&self) -> &[Card] {
        self.deck.on_table()
    }

    /// Places the card on `spot` and, unless that ends the game, turns up the next.
    ///
    /// # Errors
    /// When the spot is taken or the game is over. Nothing changes then.
    pub fn apply(&mut self, spot: Spot) -> Result<(), MoveError> {
        let position = self.position().ok_or(MoveError::GameOver)?;
        self.board = position.after(spot)?;
        self.card = if self.board.is_full() { None } else { Some(self.deck.draw()) };
        Ok(())
    }

    /// Lets `strategy` make every remaining move, and returns the final score.
    ///
    /// # Errors
    /// When the strategy names a taken spot. The game stays at that move.
    pub fn play_out(&mut self, strategy: &mut dyn Strategy) -> Result<u8, MoveError> {
        while let Some(position) = self.position() {
            let spot = strategy.choose(&position, &mut self.dice());
            self.apply(spot)?;
        }
        Ok(self.board.score())
    }

    /// The random numbers that a strategy may use for the current move.
    pub(crate) fn dice(&self) -> Dice {
        let moves_made = self.dealt().len() as u64 - 1;
        self.dice.for_move(moves_made)
    }
}

/// Starts the game of a deal with no stacked cards, which cannot fail.
impl From<DealNumber> for Game {
    fn from(number: DealNumber) -> Self {
        Self::start(&number.into())
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game").field("board", &self.board).field("card", &self.card).finish_non_exhaustive()
    }
}
