//! Cards, hand totals and numbered deals: what both games are made of.

mod card;
mod deal;
mod deck;
mod hand;
mod notation;
mod random;
mod unseen;

pub use card::{Card, ParseCardError, Suit};
pub use deal::{Deal, DealError, DealNumber};
pub(crate) use deck::Deck;
pub use hand::Hand;
pub(crate) use hand::Total;
pub use notation::{NotationError, parse_cards};
pub use random::Luck;
pub(crate) use random::{Fortune, scale};
pub use unseen::Unseen;
