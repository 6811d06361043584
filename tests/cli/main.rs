//! The program, run as a user runs it.

mod analyze;
#[cfg(unix)]
mod outside_bots;
mod score;
mod simulate;
mod solitaire;
mod support;
mod table;
mod usage;
