//! The table coach: this round's odds, joined to a plan for steering the dealer in later rounds.
//!
//! ```
//! use blackjack::cards::DealNumber;
//! use blackjack::coach;
//! use blackjack::table::{Bot, Game};
//!
//! let game = Game::new(&DealNumber::from(7).into(), [None, Some(Bot::HighRisk), Some(Bot::HighRisk)]);
//! let analysis = coach::table::analyze(&game.position().expect("it is Player1's bet"));
//! assert_eq!(analysis.moves().len(), 100);
//! assert!(analysis.target_chances()[0] < 0.1, "the best bet leaves the dealer to the bots");
//! ```

mod analysis;
mod beside_experts;
mod course;
mod dealing;
mod exact;
pub(crate) mod expert;
mod forecast;
pub(crate) mod plan;
mod playouts;
pub(crate) mod rivals;
mod shoe;
mod tree;

#[cfg(test)]
pub(crate) use analysis::analyze_roughly;
pub use analysis::{Analysis, RatedMove, analyze};
pub(crate) use course::Course;
pub(crate) use expert::Expert;
