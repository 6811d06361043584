//! The program, run as a user runs it.

mod analyze;
mod backup;
#[cfg(unix)]
mod check;
mod damage;
mod database;
mod delete;
mod history;
mod hostile_input;
mod learning;
#[cfg(unix)]
mod manual;
mod migration;
#[cfg(unix)]
mod outside_bots;
mod pages;
#[cfg(unix)]
mod privacy;
#[cfg(unix)]
mod restricted;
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
