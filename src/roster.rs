//! The factory of built-in players, for both games.

use crate::table::bots::Play;
use crate::table::{Bot, by_heart};
use crate::{coach, solitaire, table};

/// Makes the table strategy with this name.
pub fn table_strategy(bot: Bot) -> Box<dyn table::Strategy> {
    match &bot.profile().play {
        Play::ByHabit(habit) => Box::new(habit.clone()),
        Play::ByThought { make: Some(make), .. } => make(),
        Play::ByThought { make: None, .. } => Box::new(coach::table::Expert),
    }
}

pub(crate) type MakeTableStrategy = fn() -> Box<dyn table::Strategy>;

/// The players that the arena can measure at the table, but that do not sit there as bots.
pub(crate) const TABLE_GUESTS: &[(&str, MakeTableStrategy)] =
    &[("by-heart", || Box::new(by_heart::Following(by_heart::choice)))];

pub(crate) type MakeSolitaireStrategy = fn() -> Box<dyn solitaire::Strategy>;

/// The solitaire players, from the weakest.
pub(crate) const SOLITAIRE: &[(&str, MakeSolitaireStrategy)] = &[
    ("random", || Box::new(solitaire::Random)),
    ("greedy", || Box::new(solitaire::Greedy)),
    ("by-heart", || Box::new(solitaire::ByHeart)),
    ("fast", || Box::new(coach::solitaire::Fast)),
    ("expert", || Box::new(coach::solitaire::Expert)),
];
