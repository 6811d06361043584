//! Everything that the program shows and asks as text, at a terminal or through a pipe.

pub mod board;
pub mod check;
mod console;
mod editor;
mod game;
pub mod history;
pub mod lessons;
mod look;
pub mod menu;
pub mod move_values;
mod narrator;
pub mod placing;
pub mod practice;
mod progress;
pub mod review;
pub mod scores;
pub mod solitaire;
pub mod table;
mod table_screen;

pub use console::{Console, InputEnded};
pub use game::TerminalGame;
pub use look::Look;
pub use progress::ProgressMeter;
