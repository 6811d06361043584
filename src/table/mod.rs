//! The table game: three players against a dealer who tries to beat just one of them.
//!
//! ```
//! use blackjack::cards::DealNumber;
//! use blackjack::roster;
//! use blackjack::table::{Bot, Game, Move, Seat, Waiting};
//!
//! let mut game = Game::new(&DealNumber::from(7).into(), [None, Some(Bot::LowRisk), Some(Bot::LowRisk)]);
//! game.apply("30".parse()?)?;
//! if game.waiting() == Waiting::Action(Seat::Player1) {
//!     game.apply(Move::Hold)?;
//! }
//! let mut bot = roster::table_strategy(Bot::LowRisk);
//! while let Some(choice) = game.consult(&mut *bot) {
//!     game.apply(choice)?;
//! }
//! assert_eq!(game.standing(Seat::Player1).chips().abs(), 30);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bot;
pub(crate) mod bots;
pub(crate) mod by_heart;
pub(crate) mod dealer;
mod event;
mod game;
mod moves;
mod position;
mod seat;
pub(crate) mod settlement;

pub use bot::{Bot, ParseBotError};
pub use dealer::Hunt;
#[doc(hidden)]
pub use dealer::TOP_WINNER_FROM;
pub use event::Event;
pub use game::{Game, MoveError, Strategy, View, Waiting};
pub use moves::{Action, Bet, Move, ParseMoveError};
pub use position::{Player, Position, PositionError};
pub use seat::{Actor, Seat};
pub use settlement::Standing;
