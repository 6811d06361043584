//! The lessons that teach each game's `by-heart` strategy. The tests measure every figure in them.

pub mod card;
mod solitaire;
pub mod table;
#[cfg(test)]
mod tests;

use std::fmt;
use std::str::FromStr;

use self::card::Row;
use self::solitaire::SolitaireLesson;
use self::table::TableLesson;
use super::advice::Pattern;
use crate::solitaire::{Position, Spot};
use crate::table::by_heart::Rule;
use crate::text::quote;
use crate::wording::GameName;

const COUNT: usize = solitaire::LESSONS.len() + table::LESSONS.len();

/// What a lesson of either game says.
struct Text {
    title: &'static str,
    idea: &'static str,
    /// A way to ignore the idea while keeping the rest of the card, and what it costs: points a game, or chips a round.
    ignoring: (&'static str, f64),
    /// The mistakes that it is the cure for.
    patterns: &'static [Pattern],
}

enum Content {
    Solitaire(&'static SolitaireLesson),
    Table(&'static TableLesson),
}

/// It is written as its number, from 1. The table's lessons follow solitaire's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lesson(usize);

impl Lesson {
    /// How many positions a lesson sets.
    pub const POSITIONS: usize = 3;

    pub fn of(game: GameName) -> impl Iterator<Item = Self> {
        (0..COUNT).map(Self).filter(move |lesson| lesson.game() == game)
    }

    pub fn first(game: GameName) -> Self {
        Self(if game == GameName::Solitaire { 0 } else { solitaire::LESSONS.len() })
    }

    /// The lesson whose idea a mistake goes against.
    pub fn on(pattern: Pattern) -> Self {
        let cure = Self::of(pattern.game()).find(|lesson| lesson.text().patterns.contains(&pattern));
        cure.unwrap_or(Self::first(pattern.game()))
    }

    /// The next of the same game.
    pub fn next(self) -> Option<Self> {
        Self::of(self.game()).find(|lesson| lesson.0 > self.0)
    }

    pub fn game(self) -> GameName {
        match self.content() {
            Content::Solitaire(_) => GameName::Solitaire,
            Content::Table(_) => GameName::Table,
        }
    }

    pub fn title(self) -> &'static str {
        self.text().title
    }

    pub fn heading(self) -> String {
        format!("Lesson {self}: {}", self.title())
    }

    pub fn idea(self) -> &'static str {
        self.text().idea
    }

    /// Its part of solitaire's card.
    pub fn rows(self) -> Vec<Row> {
        let Content::Solitaire(lesson) = self.content() else { return Vec::new() };
        lesson.parts.iter().map(|part| part.row()).collect()
    }

    /// Its line of the table's card.
    pub fn rule(self) -> Option<String> {
        self.table_rule().map(table::in_words)
    }

    pub fn cost_of_ignoring(self) -> String {
        let (habit, cost) = self.text().ignoring;
        match self.game() {
            GameName::Solitaire => format!("{habit} costs {cost:.1} points a game."),
            GameName::Table => {
                format!("{habit} costs {cost:.1} chips a round, averaged over a game beside low-risk bots.")
            }
        }
    }

    pub fn example(self) -> String {
        match self.content() {
            Content::Solitaire(lesson) => lesson.worked_example(),
            Content::Table(lesson) => format!("Example: {}", lesson.example),
        }
    }

    /// Whether a solitaire position shows the lesson's idea, given the card's move and the mistake that it invites.
    pub(super) fn is_shown_by(self, position: &Position, choice: Spot, trap: Pattern) -> bool {
        matches!(self.content(), Content::Solitaire(lesson) if (lesson.is_shown_by)(position, choice, trap))
    }

    pub(super) fn table_rule(self) -> Option<Rule> {
        if let Content::Table(lesson) = self.content() { Some(lesson.rule) } else { None }
    }

    fn content(self) -> Content {
        match self.0.checked_sub(solitaire::LESSONS.len()) {
            None => Content::Solitaire(&solitaire::LESSONS[self.0]),
            Some(index) => Content::Table(&table::LESSONS[index]),
        }
    }

    fn text(self) -> &'static Text {
        match self.content() {
            Content::Solitaire(lesson) => &lesson.text,
            Content::Table(lesson) => &lesson.text,
        }
    }
}

impl fmt::Display for Lesson {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.0 + 1).fmt(f)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{0} is not a lesson: use 1 to {COUNT}, solitaire or table")]
pub struct ParseLessonError(String);

/// A game's name stands for its first lesson.
impl FromStr for Lesson {
    type Err = ParseLessonError;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let numbered = (0..COUNT).map(Self).find(|lesson| word.parse() == Ok(lesson.0 + 1));
        numbered.or(word.parse().ok().map(Self::first)).ok_or_else(|| ParseLessonError(quote(word)))
    }
}

/// What a game's lessons are for.
pub fn promise(game: GameName) -> String {
    match game {
        GameName::Solitaire => format!(
            "These lessons teach a strategy that fits on a card, needs only small sums, and averages {} points.",
            solitaire::AVERAGE
        ),
        GameName::Table => format!(
            "These lessons teach four rules that win {} chips a round beside low-risk bots. Playing as those bots do loses {}.",
            table::AVERAGE,
            table::LOW_RISK_LOSES
        ),
    }
}
