//! The solitaire coach: a value network, a search on top of it, and an exact endgame.
//!
//! ```
//! use blackjack::cards::DealNumber;
//! use blackjack::coach;
//! use blackjack::solitaire::Game;
//!
//! let position = Game::from(DealNumber::from(7)).position().expect("the game has just begun");
//! let analysis = coach::solitaire::analyze(&position);
//! assert_eq!(analysis.moves().len(), 17);
//! assert!(analysis.best().value() > 40.0);
//! assert!(!analysis.is_exact());
//! ```

// Read the files in this order:
//
//  1. `line_code` and `state` reduce a board to what the rest of the game depends on. `symmetry` finds mirror images.
//  2. `endgame` solves a nearly full board exactly.
//  3. `value_network` estimates the points still to come on any board. Its inputs come from `features`, its arithmetic
//     from `block`, and its weights from a file that `packing` reads.
//  4. `search` improves on that estimate by looking a few cards ahead.
//  5. `analysis` values every move with the search or the endgame solver. `players` has the bots that play by them.
//  6. `forecast` divides a board's value among its nine hands, with the help of `forecast_network`.

pub(crate) mod analysis;
pub(crate) mod block;
mod endgame;
pub(crate) mod features;
pub(crate) mod forecast;
pub(crate) mod forecast_network;
mod line_code;
pub(crate) mod packing;
mod players;
mod search;
pub(crate) mod state;
pub(crate) mod symmetry;
pub(crate) mod value_network;

pub use analysis::{Analysis, RatedMove, analyze, par};
pub(crate) use analysis::{ROUNDED_PAR, quick_analysis};
#[doc(hidden)]
pub use players::luck_of_draw;
#[doc(hidden)]
pub use players::quick_values;
pub(crate) use players::{Expert, Fast};

/// How many cells the grid has. A cell's index is its spot number minus 1.
const CELLS: usize = 16;
/// How many rows and columns the grid has together. Arrays of lines hold the rows first, as `Line::ALL` does.
pub(crate) const LINES: usize = 9;
/// How many cards can be discarded in a game.
const DISCARDS: usize = 4;
/// The most moves that a position can have: one for each cell, and the discard.
const MAX_MOVES: usize = CELLS + 1;
/// How many different values a card can have: ace, two to nine, and ten.
const CARD_VALUES: usize = 10;

/// A card's value minus 1, for use as an array index: 0 is an ace, and 9 is a ten or a picture card.
type CardIndex = usize;
