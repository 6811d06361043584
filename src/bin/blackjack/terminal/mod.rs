//! The games in a terminal, or through a pipe.

pub mod board;
mod console;
pub mod history;
mod look;
pub mod menu;
mod progress;
pub mod review;
mod sitting;
mod solitaire;
pub mod table;
mod table_screen;

pub use console::Console;
pub use progress::Progress;
pub use sitting::Sitting;
