//! Exercises: positions to solve outside any real game. `docs/learning.md` says which ones are shown, and when.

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
use super::lessons::{Lesson, POSITIONS_PER_RULE};
use super::rules::Rule;
use crate::cards::Dice;
use crate::history::{Decision, GameId};
use crate::wording::GameName;

/// What a person wants to practise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// Any kind of mistake in this game.
    Game(GameName),
    /// One kind of mistake.
    Pattern(Pattern),
    /// A rule that a lesson has just taught, and the number of the exercise on that rule, counted from 1.
    Lesson(Rule, usize),
}

impl Topic {
    /// The game that the topic belongs to.
    pub fn game(self) -> GameName {
        match self {
            Self::Game(game) => game,
            Self::Pattern(pattern) => pattern.game(),
            Self::Lesson(rule, _) => rule.game(),
        }
    }

    pub fn is_lesson(self) -> bool {
        matches!(self, Self::Lesson(..))
    }

    /// The topic of the exercise after this one. Returns `None` after a rule's last exercise. Other topics never end.
    pub fn for_next_exercise(self) -> Option<Self> {
        match self {
            Self::Lesson(_, POSITIONS_PER_RULE..) => None,
            Self::Lesson(rule, number) => Some(Self::Lesson(rule, number + 1)),
            Self::Game(_) | Self::Pattern(_) => Some(self),
        }
    }

    /// The kinds of mistake that an exercise on this topic may be about.
    pub(super) fn patterns(self) -> Vec<Pattern> {
        match self {
            Self::Pattern(pattern) => vec![pattern],
            Self::Game(game) => Pattern::of_game(game).collect(),
            Self::Lesson(rule, _) => Pattern::all().filter(|pattern| pattern.rule() == rule).collect(),
        }
    }

    /// Replaces a whole game by one of its patterns at random, so that rare patterns are practised as often as common
    /// ones. Any other topic is returned unchanged.
    fn narrow_at_random(self, dice: &mut Dice) -> Self {
        let Self::Game(_) = self else { return self };
        dice.pick(&self.patterns()).map_or(self, Self::Pattern)
    }

    /// The sentence under a new exercise. It says where the exercise comes from, or in a lesson what the rule is.
    pub fn remark(self, source: ExerciseSource) -> String {
        match self {
            Self::Lesson(rule, _) => rule.heading(),
            Self::Game(_) | Self::Pattern(_) => source.describe(self.game()),
        }
    }

    /// The title above an exercise, such as `Practice: dooming a hand (rule 6)` or `Lesson 3, rule 6 (1 of 3)`.
    pub fn title(self) -> String {
        match self {
            Self::Game(_) => "Practice".into(),
            Self::Pattern(pattern) => format!("Practice: {} ({})", pattern.description(), pattern.rule()),
            Self::Lesson(rule, number) => {
                format!("Lesson {}, {rule} ({number} of {POSITIONS_PER_RULE})", Lesson::for_rule(rule))
            }
        }
    }
}

/// A position that can be an exercise. Each of the two games implements this trait for its own `Position`.
pub trait PracticePosition: Copy {
    const GAME: GameName;
    type Move: Copy + PartialEq;
    type Question: Question<Self::Move>;

    /// Has the coach analyze the position, so that answers can be judged. This takes some milliseconds.
    fn question(self, topic: Topic) -> Self::Question;

    /// Makes a new random exercise on `topic`, which must be a topic of this game.
    fn generate(topic: Topic, dice: &mut Dice) -> Exercise<Self>;

    /// The position in which `decision` was made. Returns `None` if the decision belongs to the other game.
    fn from_decision(decision: Decision) -> Option<Self>;

    /// The text under which the position's drill is saved. Positions that only look different have the same key.
    fn drill_key(&self) -> String;

    /// A position that has this drill key, with a random appearance if the game allows that. Returns `None` if `key` is
    /// not a key of this game.
    fn from_drill_key(key: &str, dice: &mut Dice) -> Option<Self>;
}

/// A position to solve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exercise<P> {
    pub position: P,
    /// The kind of mistake that is tempting in the position.
    pub pattern: Pattern,
    pub source: ExerciseSource,
}

/// Where an exercise comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExerciseSource {
    /// The person made a mistake in this saved game, at the move with this number.
    Game(GameId, usize),
    /// The person answered the exercise wrongly before, and it is due again.
    Again,
    /// The position was made for this exercise.
    Generated,
}

impl ExerciseSource {
    /// A sentence that tells the person where an exercise of `game` comes from.
    fn describe(self, game: GameName) -> String {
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

    /// Reads a word such as `game-12-4`, which stands for move 4 of game 12.
    fn parse_game_and_move(word: &str) -> Option<Self> {
        let (id, number) = word.strip_prefix("game-")?.split_once('-')?;
        Some(Self::Game(id.parse().ok()?, number.parse().ok()?))
    }
}

impl fmt::Display for ExerciseSource {
    /// Writes the source as one word for an address: `game-12-4`, `again` or `new`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Game(id, number) => write!(f, "game-{id}-{number}"),
            Self::Again => f.write_str("again"),
            Self::Generated => f.write_str("new"),
        }
    }
}

impl FromStr for ExerciseSource {
    type Err = &'static str;

    /// Reads an exercise's source from a word of an address: `game-12-4`, `again` or `new`.
    fn from_str(word: &str) -> Result<Self, Self::Err> {
        match word {
            "again" => Ok(Self::Again),
            "new" => Ok(Self::Generated),
            _ => Self::parse_game_and_move(word).ok_or("a position comes from `game-ID-MOVE`, `again` or `new`"),
        }
    }
}
