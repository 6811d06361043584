//! The arena: which strategy is better, and by how much.
//!
//! ```
//! use blackjack::arena::Simulation;
//!
//! let report = Simulation::solitaire().built_in("greedy")?.built_in("random")?.games(500).run()?;
//! let lead = report.difference(0, 1).expect("there are two players");
//! assert!(lead.mean() > 10.0);
//! assert!(lead.is_clear_of_zero());
//! # Ok::<(), blackjack::arena::Error>(())
//! ```

mod bot_failure;
mod bot_settings;
mod error;
mod outside;
mod player;
mod report;
mod runner;
mod score;
mod simulation;
mod solitaire;
mod statistics;
mod table;

pub use bot_failure::{BotFailure, Fault};
#[doc(hidden)]
pub use bot_settings::BotMonitor;
pub use error::Error;
pub use report::{PlayerReport, Report};
pub use score::Score;
pub use simulation::Simulation;
pub use solitaire::Solitaire;
pub use statistics::Estimate;
pub use table::Table;
