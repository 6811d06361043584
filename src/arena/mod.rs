//! The arena: which strategy is better, and by how much.
//!
//! ```
//! use blackjack::arena::Simulation;
//!
//! let report = Simulation::solitaire().built_in("greedy")?.built_in("random")?.games(500).run()?;
//! let lead = report.difference(0, 1).expect("there are two players");
//! assert!(lead.mean() > 10.0 && lead.is_clear_of_zero());
//! # Ok::<(), blackjack::arena::Error>(())
//! ```

mod contender;
mod error;
mod outside;
mod report;
mod runner;
mod simulation;
mod solitaire;
mod statistics;
mod table;

pub use contender::Score;
pub use error::Error;
#[doc(hidden)]
pub use outside::Watcher;
pub use outside::{BotFailure, Fault};
pub use report::{PlayerReport, Report};
pub use simulation::Simulation;
pub use solitaire::Solitaire;
pub use statistics::Estimate;
pub use table::Table;
