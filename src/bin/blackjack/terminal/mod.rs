//! The games in a terminal, or through a pipe.

pub mod board;
mod console;
mod game;
pub mod history;
mod look;
pub mod menu;
mod progress;
pub mod review;
pub mod solitaire;
pub mod table;
mod table_screen;

pub use console::Console;
pub use game::TerminalGame;
pub use progress::Progress;
