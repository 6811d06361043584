//! Blackjack
pub mod arena;
pub mod cards;
pub mod coach;
#[cfg(any(test, feature = "lab"))]
pub mod lab;
mod quote;
pub mod roster;
pub mod solitaire;
pub mod table;
pub use quote::quote;
