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

// There is one method. Read its files in this order:
//
// 1. `outcome` and `shoe` name things: the mover and its two rivals, who wins, and the cards to come.
// 2. `turn` lists every stage that the mover's hand can reach.
// 3. `rivals` says how the other two will play, and so whom the dealer will hunt.
// 4. `plan` says what each outcome of this round is worth in later rounds.
// 5. `solve` takes the odds of the outcomes at each stage, and works back to the best bet or action.
//
// The odds come from one of two places:
//
// - `forecast` works them out roughly, in microseconds. `expert` plays by that.
// - `playouts` deals the rest of the round many times, in milliseconds. `study` decides which to make, with help
//   from `asking` and `exact`, and `analysis` values each move by the `course` that the round then takes.

mod analysis;
mod asking;
mod course;
mod dealing;
mod exact;
pub(crate) mod expert;
mod forecast;
mod lanes;
pub(crate) mod outcome;
pub(crate) mod plan;
mod playouts;
mod rivals;
mod shoe;
mod solve;
mod study;
mod turn;

pub(crate) use analysis::analyze_until;
pub use analysis::{Analysis, RatedMove, analyze};
pub(crate) use course::Course;
pub(crate) use expert::Expert;
