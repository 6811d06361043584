//! Cards and boards as people and programs write them. Card lists, `score`, `analyze` and `check` all use this one
//! reader.

mod card_list;
pub mod grid;
mod pieces;
pub(crate) mod printed_board;
mod solitaire_code;
mod spelling;
mod table_code;
mod title;
pub(crate) mod words;

pub use self::card_list::{NotationError, parse_cards};
pub use self::spelling::ParseCardError;
