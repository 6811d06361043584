//! Cards, hand totals and numbered deals: what both games are made of.

mod card;
mod deal;
mod deck;
mod hand;
pub(crate) mod notation;
mod random;
mod spelling;
mod unseen;
pub(crate) mod words;

pub use card::{Card, ParseCardError, Suit};
pub use deal::{Deal, DealError, DealNumber};
pub(crate) use deck::Deck;
pub use hand::Hand;
#[doc(hidden)]
pub use hand::Total;
pub use notation::{NotationError, parse_cards};
pub use random::Dice;
/// Another name for [`Dice`]. Everywhere else, luck is what the draw does to a score.
pub use random::Dice as Luck;
pub(crate) use random::{DealDice, scale};
pub use unseen::Unseen;
