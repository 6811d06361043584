//! The coaches. Each values every legal move of a position, from what a player can see and nothing
//! else, and always gives the same answer to the same position.

#[doc(hidden)]
pub mod assets;
pub(crate) mod order;
pub mod solitaire;
pub mod table;
