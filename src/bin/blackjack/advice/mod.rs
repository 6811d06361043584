//! The coaches' numbers in words, for the terminal and the browser alike.

mod grade;
pub mod solitaire;
pub mod table;

pub use grade::Grade;
