//! The program, run as a user runs it.

mod analyze;
#[cfg(unix)]
mod check;
mod database;
mod history;
mod hostile_input;
mod learning;
mod migration;
#[cfg(unix)]
mod outside_bots;
mod review;
mod score;
mod server;
mod simulate;
mod solitaire;
mod support;
mod table;
#[cfg(unix)]
mod terminal;
mod transfer;
mod usage;
mod web;
