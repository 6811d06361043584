//! The program, run as a user runs it.

mod analyze;
mod history;
mod hostile_input;
#[cfg(unix)]
mod outside_bots;
mod review;
mod score;
mod simulate;
mod solitaire;
mod support;
mod table;
mod usage;
mod web;
