//! Cards, hand totals and numbered deals: what both games are made of.

mod card;
mod deal;
mod deck;
mod hand;
mod random;
mod unseen;

pub use card::{Card, Suit};
pub use deal::{Deal, DealError, DealNumber};
pub(crate) use deck::Deck;
pub use hand::Hand;
#[doc(hidden)]
pub use hand::Total;
pub use random::Dice;
pub(crate) use random::{DealDice, number_below};
pub use unseen::Unseen;

// The documented library offers the parsing of cards under `cards`. The rules themselves never use `notation`.
pub use crate::notation::{NotationError, ParseCardError, parse_cards};
