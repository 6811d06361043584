//! The pages. Maud escapes everything that goes into them.

mod board;
mod cards;
mod chart;
pub mod failure;
mod frame;
mod game;
pub mod history;
pub mod home;
pub mod lessons;
mod parts;
mod placing;
pub mod practice;
pub mod rerun;
pub mod review;
mod rules;
pub mod saving;
pub mod shell;
pub mod skill;
pub mod solitaire;
pub mod start;
pub mod table;

pub use self::frame::{Page, frame};
pub use self::game::GamePage;
