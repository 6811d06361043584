//! The program, run as a user runs it.

mod analyze;
mod database;
mod history;
mod hostile_input;
#[cfg(unix)]
mod learning;
mod migration;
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
