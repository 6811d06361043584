//! Playing a solitaire program. The result is a log of what happened, which is judged elsewhere.

pub(super) mod game;
mod move_chooser;
pub(super) mod probe;
mod run;
pub(super) mod wording;
