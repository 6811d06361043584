//! Solitaire: place 16 cards on a grid to make nine blackjack hands.
//!
//! ```
//! use blackjack::cards::DealNumber;
//! use blackjack::solitaire::Game;
//!
//! let mut game = Game::new(&DealNumber::from(7).into())?;
//! while let Some(position) = game.position() {
//!     let first_free = position.moves().next().expect("a game in play has a move");
//!     game.apply(first_free)?;
//! }
//! assert!(game.board().score() <= blackjack::solitaire::BEST_SCORE);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
pub(crate) mod by_heart;
mod game;
mod layout;
mod point_range;
mod position;
pub(crate) mod scoring;
mod strategy;

pub use board::{Board, BoardError, MoveError};
pub(crate) use by_heart::ByHeart;
pub use game::Game;
pub(crate) use layout::{ALL_SPOTS, GRID_SPOTS, ROWS};
pub use layout::{Line, ParseSpotError, Spot};
pub(crate) use point_range::PointRange;
pub use position::Position;
pub use scoring::{BEST_SCORE, LineScore, WINNING_SCORE};
pub use strategy::Strategy;
pub(crate) use strategy::{Greedy, Random};
