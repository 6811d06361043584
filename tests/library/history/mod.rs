//! A person's games, on a clock and a storage that the tests control.

mod dates;
pub mod host;
mod journal;
mod marks;
mod moving;
mod ranking;
mod saving;
mod words;
