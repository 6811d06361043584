//! The lessons that teach the `by-heart` strategy. The tests measure every figure in them.

pub mod card;
#[cfg(test)]
mod tests;
mod texts;

use std::fmt;
use std::str::FromStr;

use self::card::Row;
use self::texts::LESSONS;
use super::advice::solitaire::Pattern;
use super::wording::a_card;
use crate::cards::Card;
use crate::quote;
use crate::solitaire::{Board, Position, Spot};

/// What the card averages.
const AVERAGE: f64 = 41.3;

/// It is written as its number, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lesson(usize);

impl Lesson {
    pub const FIRST: Self = Self(0);
    /// How many positions a lesson sets.
    pub const POSITIONS: usize = 3;

    pub fn all() -> impl Iterator<Item = Self> {
        (0..LESSONS.len()).map(Self)
    }

    /// The lesson whose idea a mistake goes against.
    pub fn on(pattern: Pattern) -> Self {
        Self::all().find(|lesson| LESSONS[lesson.0].patterns.contains(&pattern)).unwrap_or(Self::FIRST)
    }

    pub fn next(self) -> Option<Self> {
        Self::all().nth(self.0 + 1)
    }

    pub fn title(self) -> &'static str {
        LESSONS[self.0].title
    }

    pub fn heading(self) -> String {
        format!("Lesson {self}: {}", self.title())
    }

    pub fn idea(self) -> &'static str {
        LESSONS[self.0].idea
    }

    /// Its part of the card.
    pub fn rows(self) -> Vec<Row> {
        LESSONS[self.0].parts.iter().map(|part| part.row()).collect()
    }

    pub fn cost_of_ignoring(self) -> String {
        let (habit, cost) = LESSONS[self.0].ignoring;
        format!("{habit} costs {cost:.1} points a game.")
    }

    /// A sum worked through.
    pub fn example(self) -> String {
        let position = self.example_position();
        let placed = |spot| Some(format!("{} on spot {spot}", a_card(position.board().card(spot)?)));
        let board = match &Spot::grid().filter_map(placed).collect::<Vec<_>>()[..] {
            [] => "on an empty board".into(),
            [only] => format!("with {only}"),
            [others @ .., last] => format!("with {} and {last}", others.join(", ")),
        };
        let [choice, sum] = card::opinion(&position, card::choice(&position));
        format!("Example: {board}, you draw {}. {choice} {sum}", a_card(position.card()))
    }

    fn example_position(self) -> Position {
        let (placed, drawn) = LESSONS[self.0].example;
        let card = |name: &str| name.parse::<Card>().expect("a test shows every example");
        let grid = Spot::grid().map(|spot| placed.iter().find(|each| each.0 == spot.number()).map(|each| card(each.1)));
        Board::new(grid, []).and_then(|board| Position::new(board, card(drawn))).expect("a test shows every example")
    }

    /// Whether a position shows the lesson's idea, given the card's move and the mistake that it invites.
    pub(super) fn is_shown_by(self, position: &Position, choice: Spot, trap: Pattern) -> bool {
        (LESSONS[self.0].is_shown_by)(position, choice, trap)
    }
}

impl fmt::Display for Lesson {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.0 + 1).fmt(f)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{0} is not a lesson: they are numbered 1 to {last}", last = LESSONS.len())]
pub struct ParseLessonError(String);

impl FromStr for Lesson {
    type Err = ParseLessonError;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        Self::all().find(|lesson| word.parse() == Ok(lesson.0 + 1)).ok_or_else(|| ParseLessonError(quote(word)))
    }
}

/// What the lessons are for.
pub fn promise() -> String {
    format!("These lessons teach a strategy that fits on a card, needs only small sums, and averages {AVERAGE} points.")
}
