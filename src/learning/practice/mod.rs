//! Positions to try, away from any real game. `docs/learning.md` says which are served, and when.

mod question;
mod rerun;
pub(super) mod schedule;
pub mod solitaire;
pub mod table;

use std::fmt;
use std::str::FromStr;

pub use self::question::{Attempt, Question};
pub use self::rerun::Rerun;
use super::advice::Pattern;
use super::lessons::Lesson;
use crate::cards::Dice;
use crate::history::Decision;
use crate::history::GameId;
use crate::wording::GameName;

/// What to practise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// Any of a game's patterns.
    Game(GameName),
    Pattern(Pattern),
    /// A lesson, and which of its positions this is, from 1.
    Lesson(Lesson, usize),
}

impl Topic {
    pub fn game(self) -> GameName {
        match self {
            Self::Game(game) => game,
            Self::Pattern(pattern) => pattern.game(),
            Self::Lesson(lesson, _) => lesson.game(),
        }
    }

    pub(super) fn patterns(self) -> Vec<Pattern> {
        if let Self::Pattern(pattern) = self { vec![pattern] } else { Pattern::of(self.game()).collect() }
    }

    /// A whole game comes down to one pattern at random, so that each gets its turn, rare or not.
    fn narrowed(self, dice: &mut Dice) -> Self {
        let Self::Game(_) = self else { return self };
        dice.pick(&self.patterns()).map_or(self, Self::Pattern)
    }

    pub fn title(self) -> String {
        match self {
            Self::Game(_) => "Practice".into(),
            Self::Pattern(pattern) => format!("Practice: {}", pattern.description()),
            Self::Lesson(lesson, nth) => format!("{} ({nth} of {})", lesson.heading(), Lesson::POSITIONS),
        }
    }
}

/// A game's position, as something to practise.
pub trait Puzzle: Copy {
    const GAME: GameName;
    type Move: Copy + PartialEq;
    type Question: Question<Self::Move>;

    /// Asks the coach, which takes some milliseconds.
    fn question(self, topic: Topic) -> Self::Question;
    /// A new exercise on a topic of this game.
    fn generate(topic: Topic, dice: &mut Dice) -> Exercise<Self>;
    /// The position of a decision, if that was in this game.
    fn faced_in(decision: Decision) -> Option<Self>;
    /// What its drill is kept under.
    fn key(&self) -> String;
    /// The position with this key, looking different if it can.
    fn from_key(key: &str, dice: &mut Dice) -> Option<Self>;
}

/// Where an exercise comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// A mistake in a kept game, at this move.
    Game(GameId, usize),
    /// It was answered wrongly before.
    Again,
    Generated,
}

impl Source {
    pub fn in_words(self, game: GameName) -> String {
        match (self, game) {
            (Self::Game(id, number), GameName::Solitaire) => {
                format!("You went wrong here in game {id}, at move {number}.")
            }
            (Self::Game(id, _), GameName::Table) => format!("You went wrong here in game {id}."),
            (Self::Again, GameName::Solitaire) => {
                "You have missed this one before, though it may look different now.".into()
            }
            (Self::Again, GameName::Table) => "You have missed this one before.".into(),
            (Self::Generated, _) => "A new position.".into(),
        }
    }
}

/// As in `game-12-4`, `again` and `new`.
impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Game(id, number) => write!(f, "game-{id}-{number}"),
            Self::Again => f.write_str("again"),
            Self::Generated => f.write_str("new"),
        }
    }
}

impl FromStr for Source {
    type Err = &'static str;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let of_game = || {
            let (id, number) = word.strip_prefix("game-")?.split_once('-')?;
            Some(Self::Game(id.parse().ok()?, number.parse().ok()?))
        };
        match word {
            "again" => Ok(Self::Again),
            "new" => Ok(Self::Generated),
            _ => of_game().ok_or("a position comes from `game-ID-MOVE`, `again` or `new`"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exercise<P> {
    pub position: P,
    /// The mistake that it invites.
    pub pattern: Pattern,
    pub source: Source,
}
