//! The lessons that teach the `by-heart` strategy. The tests measure every figure in them.

pub mod card;
#[cfg(test)]
mod tests;

use std::fmt;
use std::str::FromStr;

use self::card::{Part, Row};
use super::advice::solitaire::Pattern;
use crate::quote;

/// What the card averages.
const AVERAGE: f64 = 41.3;

struct Text {
    title: &'static str,
    idea: &'static str,
    parts: &'static [Part],
    /// A way to ignore the idea while keeping the rest of the card, and the points a game that it costs.
    ignoring: (&'static str, f64),
    patterns: &'static [Pattern],
}

const LESSONS: [Text; 6] = [
    Text {
        title: "Keep the outer columns for blackjacks",
        idea: "An ace with a ten or a picture in an outer column scores 10, the most of any hand. Put aces there, and \
               tens too, and keep every other card out for as long as you can. The card says so with a worth for each \
               hand: about twice the points that it is heading for. An empty outer column is worth 9.",
        parts: &[Part::Outer],
        ignoring: ("Starting an outer column with any card", 8.0),
        patterns: &[Pattern::OuterSpot],
    },
    Text {
        title: "Aim at 11, then finish high",
        idea: "Four cards in 13 count ten, so the best total with one spot left is 11. From 12 up, a few cards \
               still make 21; from 9 or less, only an ace in the hand can. When the card in hand makes a 21, it is \
               seldom worth more anywhere else.",
        parts: &[Part::SpotsLeft(1), Part::Finished],
        ignoring: ("Caring nothing for the total before a hand's last card", 2.7),
        patterns: &[Pattern::NeededCard, Pattern::LowHand],
    },
    Text {
        title: "Small cards go in long hands",
        idea: "Five cards must average about 4 to stay within 21, and three cards 7. So twos and threes go in \
               the long rows, and sixes to nines in the short ones. A hand with an ace and a low total has two ways to \
               21, and is worth a lot.",
        parts: &[Part::Soft, Part::SpotsLeft(2), Part::SpotsLeft(3), Part::SpotsLeft(4), Part::SpotsLeft(5)],
        ignoring: ("Caring nothing for a hand's total until it has one spot left", 3.3),
        patterns: &[Pattern::NoRoom, Pattern::DoomedHand],
    },
    Text {
        title: "Give up a long row, and use it as a dump",
        idea: "There are too few small cards for both long rows, and the outer columns fill them with tens. So let \
               one go. A lost hand cannot get worse: its free spots take any card that a column needs, or that \
               nothing else can bear.",
        parts: &[Part::Lost],
        ignoring: ("Fighting to keep every hand alive", 1.5),
        patterns: &[Pattern::UnusedDump],
    },
    Text {
        title: "Know the price of a discard",
        idea: "Most cards make some hand a little worse, and that is no reason to discard. A discard is worth 3 on \
               the card, and the last one 4. Spend it when the best spot loses more than that, and only then. One \
               that is left at the end earns nothing.",
        parts: &[],
        ignoring: ("Discarding every card whose best spot loses anything", 8.1),
        patterns: &[Pattern::WastedDiscard, Pattern::MissedDiscard],
    },
    Text {
        title: "Add up the row and the column",
        idea: "Every spot is in two hands. Work out once what the card does to the worth of each row, and of each \
               column. Then take the free spot where the two changes add up to most; in a tie, the higher spot.",
        parts: Part::ALL,
        ignoring: ("Judging each spot by its row alone", 17.5),
        patterns: &Pattern::ALL,
    },
];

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
        Self::all().find(|lesson| lesson.patterns().contains(&pattern)).expect("the last lesson has every pattern")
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

    pub(super) fn patterns(self) -> &'static [Pattern] {
        LESSONS[self.0].patterns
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
