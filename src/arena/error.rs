//! Why a simulation fails.

use super::bot_failure::BotFailure;
use crate::cards::DealNumber;
use crate::solitaire;
use crate::text::quote;

/// Why a simulation could not start, or stopped.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No built-in player has the name that was given.
    #[error("{} is not a player of this game: use {}", quote(name), known.join(", "))]
    #[non_exhaustive]
    UnknownPlayer {
        /// The name that was given.
        name: String,
        /// The names of the built-in players of this game.
        known: Vec<&'static str>,
    },
    /// There are no players, games, rounds or threads, or too many. The message says which.
    #[error("{0}")]
    OutOfRange(String),
    /// The last game's deal number would be too high.
    #[error("the games would go past the last deal number, {}. Use a lower seed or fewer games", DealNumber::MAX)]
    PastLastDeal,
    /// A Rust strategy chose a solitaire spot that was already taken, in this deal.
    #[error("a strategy made an illegal move in deal {0}: {1}")]
    IllegalMove(DealNumber, solitaire::MoveError),
    /// An outside bot misbehaved.
    #[error(transparent)]
    Bot(Box<BotFailure>),
    /// A thread could not be started, or the `observe` function of [`run_with`](super::Simulation::run_with) failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl Error {
    /// The error for a `name` that is not one of the `known` names of built-in players.
    #[doc(hidden)]
    pub fn unknown_player(name: &str, known: impl Iterator<Item = &'static str>) -> Self {
        Self::UnknownPlayer { name: name.to_owned(), known: known.collect() }
    }
}
