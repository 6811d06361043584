//! The library, through its public interface.

mod arena;
mod cards;
mod solitaire_coach;
mod solitaire_rules;
mod support;
mod table_coach;
mod table_rules;
