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
//! assert!(analysis.best().value() > 40.0 && !analysis.is_exact());
//! ```

pub(crate) mod analysis;
mod endgame;
pub(crate) mod features;
pub(crate) mod forecast;
pub(crate) mod forecaster;
pub(crate) mod network;
pub(crate) mod packing;
mod players;
mod search;
pub(crate) mod state;
pub(crate) mod symmetry;

pub use analysis::{Analysis, RatedMove, analyze, par};
pub(crate) use analysis::{ROUNDED_PAR, quick_analysis};
#[doc(hidden)]
pub use players::quick_values;
pub(crate) use players::{Expert, Fast, luck_of_draw};
