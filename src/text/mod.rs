//! Text that comes from outside the program: how to read it, and how to show it safely.

pub mod json;
#[cfg(feature = "cli")]
pub mod locale;
pub mod output;
mod quote;

pub use self::quote::{escape, quote};
