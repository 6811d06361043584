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
//  1. `outcome` and `shoe` name things: the mover and its two rivals, who wins, and the cards to come.
//  2. `turn` lists every stage that the mover's hand can reach.
//  3. `rivals` says how the other two will play, and so whom the dealer will hunt.
//  4. `plan` says what each outcome of this round is worth in later rounds.
//  5. `solve` takes the odds of the outcomes at each stage, and works back to the best action. With `lanes`, it
//     does so for many bets at once.
//
// The player takes those odds from a calculation that is rough but needs only microseconds:
//
//  6. `forecast` makes it, and `expert` plays by it.
//
// The adviser takes them from dealing the rest of the round many times, which needs milliseconds:
//
//  7. `playouts` does that, with cards from `dealing`. Beside bots that think, `asking` has `players` play their turns.
//  8. `exact` replaces the sampled chance of winning in the one case where it can be counted.
//  9. `study` chooses among those three, and turns their odds into an `outlook` for each move.
// 10. `analysis` reads each move's value off its outlook, and decides when there have been enough playouts.

mod analysis;
mod asking;
mod dealing;
mod exact;
pub(crate) mod expert;
mod forecast;
mod lanes;
pub(crate) mod outcome;
mod outlook;
pub(crate) mod plan;
mod players;
mod playouts;
mod rivals;
mod shoe;
mod solve;
mod study;
mod turn;

pub(crate) use analysis::analyze_until;
pub use analysis::{Analysis, RatedMove, analyze};
#[doc(hidden)]
pub use expert::quick_values;
pub(crate) use outlook::Outlook;
pub(crate) use players::strategy_of;
