//! The table coach. It combines the odds of this round with a plan for steering the dealer in later rounds.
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

// Words used in this folder: the "mover" is the player whose turn it is, and the "rivals" are the other two players.
// The "target" is the player whom the dealer tries to beat. A "finish" is how a hand ended: bust, a total, or
// blackjack.
//
// Read the files in this order. The first group is the method that both the `expert` bot and `analyze` use:
//
//  1. `outcome` names the players and the ways that a round can end. `shoe` holds the cards still to come.
//  2. `turn` lists every stage that the mover's hand can reach.
//  3. `rivals` says how the other two players will play, and so whom the dealer will target.
//  4. `plan` says what each outcome of this round is worth in later rounds. It is indexed by `net_wins`, and is made
//     from the styles of play in `measurements`.
//  5. `solve` takes the odds of the outcomes at each stage, and works back to the best action. With `lanes`, it
//     does so for many bets at once.
//
// The `expert` bot gets those odds in microseconds:
//
//  6. `forecast` and `forecast_odds` calculate them roughly, `replies` looks them up beside other experts, and `expert`
//     plays by them.
//
// `analyze` gets them by dealing the rest of the round many times, which needs milliseconds:
//
//  7. `playouts` does that, with cards from `playout_deck`. If a bot has no fixed habit, `asked_rivals` asks the bot's
//     strategy from `players` for each move.
//  8. `exact` replaces the sampled chance of winning in the one case where it can be computed exactly.
//  9. `sampler` chooses among these ways, and turns the odds into an `outlook` for each move.
// 10. `analysis` computes each move's value from its outlook.

mod analysis;
mod asked_rivals;
mod exact;
pub(crate) mod expert;
mod forecast;
mod forecast_odds;
mod lanes;
pub(crate) mod measurements;
mod net_wins;
pub(crate) mod outcome;
mod outlook;
mod plan;
mod players;
mod playout_deck;
mod playouts;
mod replies;
mod rivals;
mod sampler;
mod shoe;
mod solve;
mod turn;

pub use analysis::{Analysis, RatedMove, analyze};
#[doc(hidden)]
pub use expert::quick_values;
pub(crate) use players::strategy_of;
