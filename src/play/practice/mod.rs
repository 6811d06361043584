//! Positions to try, away from any real game. `docs/learning.md` says which are served, and when.

pub(super) mod disguise;
mod generate;
mod rerun;
pub(super) mod schedule;

use std::fmt;
use std::str::FromStr;

pub use self::generate::generate;
pub use self::rerun::Rerun;
use super::advice::Grade;
use super::advice::solitaire::{Advice, Pattern, name};
use super::lessons::{Lesson, card};
use super::summary::GameId;
use super::wording::capitalized;
use crate::coach::solitaire::Analysis;
use crate::solitaire::{Position, Spot};

/// In a clear position, no wrong move is nearer to the best than this.
const CLEAR_GAP: f64 = 0.5;

/// What to practise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Anything,
    Pattern(Pattern),
    /// A lesson, and which of its positions this is, from 1.
    Lesson(Lesson, usize),
}

impl Topic {
    pub(super) fn patterns(self) -> Vec<Pattern> {
        match self {
            Self::Anything | Self::Lesson(..) => Pattern::ALL.into(),
            Self::Pattern(pattern) => vec![pattern],
        }
    }

    pub fn title(self) -> String {
        match self {
            Self::Anything => "Practice".into(),
            Self::Pattern(pattern) => format!("Practice: {}", pattern.description()),
            Self::Lesson(lesson, nth) => format!("{} ({nth} of {})", lesson.heading(), Lesson::POSITIONS),
        }
    }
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
    pub fn in_words(self) -> String {
        match self {
            Self::Game(id, number) => format!("You went wrong here in game {id}, at move {number}."),
            Self::Again => "You have missed this one before, though it may look different now.".into(),
            Self::Generated => "A new position.".into(),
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
pub struct Exercise {
    pub position: Position,
    /// The mistake that it invites.
    pub pattern: Pattern,
    pub source: Source,
}

/// Whether few moves are good, and the others are plainly not.
pub(super) fn is_clear(analysis: &Analysis) -> bool {
    let costs = analysis.moves().iter().map(|rated| analysis.best().value() - rated.value());
    let good = costs.clone().filter(|&cost| Grade::of_points(cost).is_good()).count();
    2 * good <= costs.len() && costs.filter(|&cost| cost < CLEAR_GAP).count() == good
}

/// What to say to an answer. A wrong one is told why, but not what is right.
pub fn response(topic: Topic, advice: &Advice, answer: Spot) -> [String; 2] {
    if let Topic::Lesson(..) = topic {
        return card::response(advice.position(), answer, advice.grade(answer).is_good());
    }
    let (answered, cost) = (name(answer), advice.cost(answer));
    let verdict = match advice.grade(answer) {
        Grade::Best => format!("Right: {answered} is best."),
        Grade::Good => format!("Right: {answered} is within {cost:.2} of the best, {}.", name(advice.best())),
        Grade::Inaccuracy => format!("Close, but {answered} costs {cost:.2}. Try again."),
        _ => format!("{} costs {cost:.2}. Try again.", capitalized(answered)),
    };
    [verdict, advice.objection(answer).unwrap_or_else(|| advice.reason(answer))]
}
