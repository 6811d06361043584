//! The conversation of one exercise, in either game.

pub mod solitaire;
pub mod table;
