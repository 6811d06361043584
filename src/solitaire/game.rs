//! One game of solitaire, from the shuffle to the last card.

use std::fmt;

use super::{Board, MoveError, Position, Spot, Strategy};
use crate::cards::{Card, Deal, DealDice, DealError, DealNumber, Deck, Dice};

/// A game in play: [`Self::position`] is what it is waiting for, and [`Self::apply`] answers.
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

    /// A game that has reached `position`, with the unseen cards shuffled by `number`. Playing on from several
    /// numbers is a fair way to look ahead. [`Self::dealt`] starts with the board's cards, in the order of their spots.
    /// Unlike a deal's, the order of the cards for a given number may change between releases.
    pub fn from_position(position: &Position, number: DealNumber) -> Self {
        let Position { board, card } = *position;
        let shown: Vec<_> = board.cards().chain([card]).collect();
        let deck = Deck::resumed(&shown, position.unseen(), number);
        Self { dice: DealDice::of_reshuffle(number), deck, board, card: Some(card) }
    }

    fn start(deal: &Deal) -> Self {
        let mut deck = Deck::new(deal);
        let card = Some(deck.draw());
        Self { dice: DealDice::of(deal.number()), deck, board: Board::default(), card }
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
        self.board = self.position().ok_or(MoveError::GameOver)?.after(spot)?;
        self.card = (!self.board.is_full()).then(|| self.deck.draw());
        Ok(())
    }

    /// Lets `strategy` make every remaining move, and returns the final score.
    ///
    /// # Errors
    /// When the strategy names a taken spot. The game stays at that move.
    pub fn play_out(&mut self, strategy: &mut dyn Strategy) -> Result<u8, MoveError> {
        while let Some(position) = self.position() {
            self.apply(strategy.choose(&position, &mut self.dice()))?;
        }
        Ok(self.board.score())
    }

    /// The dice that a strategy may use for the move in hand.
    pub(crate) fn dice(&self) -> Dice {
        self.dice.for_move(self.dealt().len() as u64 - 1)
    }
}

/// The game of an ordinary deal, which cannot fail.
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
