//! Reading what a solitaire program has printed. Nothing here knows the right score.

pub(super) mod card_reader;
pub(super) mod final_score;
pub(super) mod language;
pub(super) mod output;
mod spelling;
