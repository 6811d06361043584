//! The coaches, one for each game. A coach gives a value to every legal move of a position. It uses only what a player
//! can see, and always gives the same answer for the same position.

#[doc(hidden)]
pub mod assets;
pub(crate) mod order;
pub mod solitaire;
pub mod table;
