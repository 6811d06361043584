//! The library, through what it exports.

mod arena;
mod cards;
mod layers;
mod play;
mod site;
mod solitaire_coach;
mod solitaire_rules;
mod support;
mod table_coach;
mod table_positions;
mod table_rules;
