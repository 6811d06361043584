//! The library, through what it exports.

mod arena;
mod cards;
mod challenges;
mod history;
mod layers;
mod learning;
mod lessons;
mod site;
mod solitaire_coach;
mod solitaire_rules;
mod support;
mod table_coach;
mod table_positions;
mod table_rules;
