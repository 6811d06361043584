//! The factory of built-in players, for both games.
//!
//! ```
//! use blackjack::cards::DealNumber;
//! use blackjack::{roster, solitaire};
//!
//! let mut greedy = roster::solitaire_strategy("greedy").expect("it is built in");
//! let score = solitaire::Game::from(DealNumber::from(7)).play_out(&mut *greedy)?;
//! assert!(score > 20);
//! # Ok::<(), solitaire::MoveError>(())
//! ```

use crate::table::{Bot, by_heart};
use crate::{coach, solitaire, table};

/// A function that makes a new solitaire strategy.
type MakeSolitaireStrategy = fn() -> Box<dyn solitaire::Strategy>;

/// The solitaire players, from the weakest.
const SOLITAIRE_PLAYERS: &[(&str, MakeSolitaireStrategy)] = &[
    ("random", || Box::new(solitaire::Random)),
    ("greedy", || Box::new(solitaire::Greedy)),
    ("by-heart", || Box::new(solitaire::ByHeart)),
    ("fast", || Box::new(coach::solitaire::Fast)),
    ("expert", || Box::new(coach::solitaire::Expert)),
];

/// The names of the solitaire players, from the weakest.
pub fn solitaire_names() -> impl Iterator<Item = &'static str> {
    SOLITAIRE_PLAYERS.iter().map(|&(name, _)| name)
}

/// Makes the solitaire strategy with this name, in any letter case, if there is one.
pub fn solitaire_strategy(name: &str) -> Option<Box<dyn solitaire::Strategy>> {
    solitaire_player(name).map(|(_, make)| make())
}

/// Finds the built-in solitaire player called `name`, in any letter case. Returns its proper name and the function that
/// makes its strategy.
#[doc(hidden)]
pub fn solitaire_player(name: &str) -> Option<(&'static str, MakeSolitaireStrategy)> {
    SOLITAIRE_PLAYERS.iter().copied().find(|(known, _)| known.eq_ignore_ascii_case(name))
}

/// Makes the table strategy that `bot` plays.
pub fn table_strategy(bot: Bot) -> Box<dyn table::Strategy> {
    coach::table::strategy_of(bot)
}

/// Lets `bot` play the second and third seats, if it is their turn.
#[doc(hidden)]
pub fn play_bots(game: &mut table::Game, bot: Bot) {
    game.play_bot_seats(&mut *table_strategy(bot));
}

/// A built-in player for the table's first seat.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub enum TablePlayer {
    /// A strategy that the bots in the other seats can play too.
    Bot(Bot),
    /// The strategy that the lessons teach. It is not offered for the other seats.
    ByHeart,
}

impl TablePlayer {
    /// The names of all built-in players for the first seat.
    pub fn names() -> impl Iterator<Item = &'static str> {
        Bot::ALL.iter().copied().map(Self::Bot).chain([Self::ByHeart]).map(Self::name)
    }

    /// The player with this name or bot's code, in any letter case, if there is one.
    pub fn from_name(name: &str) -> Option<Self> {
        if name.eq_ignore_ascii_case(Self::ByHeart.name()) {
            return Some(Self::ByHeart);
        }
        name.parse().ok().map(Self::Bot)
    }

    /// The name by which the command line knows this player, as in `low-risk`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Bot(bot) => bot.name(),
            Self::ByHeart => "by-heart",
        }
    }

    /// Makes the strategy that this player plays.
    pub fn strategy(self) -> Box<dyn table::Strategy> {
        match self {
            Self::Bot(bot) => table_strategy(bot),
            Self::ByHeart => Box::new(by_heart::FunctionStrategy(by_heart::choice)),
        }
    }
}
