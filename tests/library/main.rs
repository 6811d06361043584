//! The library, through its public interface.

mod cards;
mod solitaire_rules;
mod support;
mod table_rules;
