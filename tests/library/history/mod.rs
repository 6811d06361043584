//! A person's games, on a clock and a storage that the tests control.

mod dates;
mod deleting;
mod exchange;
pub mod host;
mod journal;
mod marks;
mod ranking;
mod saving;
mod transfer;
mod words;
