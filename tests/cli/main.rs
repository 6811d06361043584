//! The program, run as a user runs it.

mod score;
mod solitaire;
mod support;
mod table;
mod usage;
