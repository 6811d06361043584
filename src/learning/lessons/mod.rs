//! The lessons that teach each game's `by-heart` strategy. The tests measure every number in the lessons.

mod solitaire;
pub mod summary;
pub mod table;
#[cfg(test)]
mod tests;

use std::fmt;
use std::str::FromStr;

use self::solitaire::SolitaireLesson;
pub use self::summary as card;
use self::summary::SummaryRow;
use self::table::TableLesson;
use super::advice::Pattern;
use crate::solitaire::{Position, Spot};
use crate::table::by_heart::ByHeartRule;
use crate::text::quote;
use crate::wording::GameName;

const LESSON_COUNT: usize = solitaire::LESSONS.len() + table::LESSONS.len();

/// The parts that the lessons of both games have.
struct LessonText {
    title: &'static str,
    idea: &'static str,
    /// A way to ignore the idea while following the rest of the strategy. The words start a sentence.
    bad_habit: &'static str,
    /// What the bad habit costs: points a game in solitaire, or chips a round at the table.
    bad_habit_cost: f64,
    /// The kinds of mistake that the lesson helps to avoid.
    patterns: &'static [Pattern],
}

/// Everything that one lesson holds, which depends on the lesson's game.
enum LessonContent {
    Solitaire(&'static SolitaireLesson),
    Table(&'static TableLesson),
}

/// One of the lessons. A lesson is written as its number, counted from 1. Solitaire's lessons come before the table's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lesson {
    index: usize,
}

impl Lesson {
    /// How many exercises each lesson has.
    pub const POSITIONS: usize = 3;

    /// The lessons of both games, in order.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..LESSON_COUNT).map(|index| Self { index })
    }

    /// The lessons of `game`, in order.
    pub fn of_game(game: GameName) -> impl Iterator<Item = Self> {
        Self::all().filter(move |lesson| lesson.game() == game)
    }

    /// The name under which the lesson is saved as completed, such as `table/hold-from-13`. It comes from the title, so
    /// lessons can be added or put in another order.
    pub(super) fn saved_name(self) -> String {
        format!("{}/{}", self.game(), self.title().to_ascii_lowercase().replace(' ', "-"))
    }

    /// The first lesson of `game`.
    pub fn first(game: GameName) -> Self {
        match game {
            GameName::Solitaire => Self { index: 0 },
            GameName::Table => Self { index: solitaire::LESSONS.len() },
        }
    }

    /// The lesson that teaches how to avoid this kind of mistake.
    pub fn for_pattern(pattern: Pattern) -> Self {
        let lesson = Self::of_game(pattern.game()).find(|lesson| lesson.text().patterns.contains(&pattern));
        lesson.unwrap_or(Self::first(pattern.game()))
    }

    /// The next lesson of the same game, or `None` after that game's last lesson.
    pub fn next(self) -> Option<Self> {
        Self::of_game(self.game()).find(|lesson| lesson.index > self.index)
    }

    /// The game that this lesson is about.
    pub fn game(self) -> GameName {
        match self.content() {
            LessonContent::Solitaire(_) => GameName::Solitaire,
            LessonContent::Table(_) => GameName::Table,
        }
    }

    /// The lesson's title without its number, such as `Hold from 13`.
    pub fn title(self) -> &'static str {
        self.text().title
    }

    /// The lesson's number and title, such as `Lesson 10: Hold from 13`.
    pub fn heading(self) -> String {
        format!("Lesson {self}: {}", self.title())
    }

    /// The paragraph that explains what the lesson teaches.
    pub fn idea(self) -> &'static str {
        self.text().idea
    }

    /// The rows of solitaire's summary that this lesson teaches. A table lesson has none.
    pub fn summary_rows(self) -> Vec<SummaryRow> {
        match self.content() {
            LessonContent::Solitaire(lesson) => lesson.hand_kinds.iter().map(|kind| kind.row()).collect(),
            LessonContent::Table(_) => Vec::new(),
        }
    }

    /// The sentence of the table game's summary that this lesson teaches. Returns `None` for a solitaire lesson.
    pub fn summary_rule(self) -> Option<String> {
        self.table_rule().map(table::describe_rule)
    }

    /// A sentence that says how many points or chips a player loses by ignoring this lesson.
    pub fn cost_of_ignoring(self) -> String {
        let LessonText { bad_habit, bad_habit_cost, .. } = self.text();
        match self.game() {
            GameName::Solitaire => format!("{bad_habit} costs {bad_habit_cost:.1} points a game."),
            GameName::Table => {
                format!(
                    "{bad_habit} costs {bad_habit_cost:.1} chips a round, averaged over a game beside low-risk bots."
                )
            }
        }
    }

    /// A paragraph that applies the lesson's idea to one position.
    pub fn example(self) -> String {
        match self.content() {
            LessonContent::Solitaire(lesson) => lesson.worked_example(),
            LessonContent::Table(lesson) => format!("Example: {}", lesson.example),
        }
    }

    /// Whether a solitaire position is an example of this lesson's idea. `recommended` is the summary's move there, and
    /// `trap` is the mistake that the position invites. A table lesson has no such examples.
    pub(super) fn is_shown_by(self, position: &Position, recommended: Spot, trap: Pattern) -> bool {
        match self.content() {
            LessonContent::Solitaire(lesson) => (lesson.is_shown_by)(position, recommended, trap),
            LessonContent::Table(_) => false,
        }
    }

    /// The rule of the table strategy that this lesson teaches. Returns `None` for a solitaire lesson.
    pub(super) fn table_rule(self) -> Option<ByHeartRule> {
        match self.content() {
            LessonContent::Solitaire(_) => None,
            LessonContent::Table(lesson) => Some(lesson.rule),
        }
    }

    /// Looks this lesson up in its game's list of lessons.
    fn content(self) -> LessonContent {
        match self.index.checked_sub(solitaire::LESSONS.len()) {
            None => LessonContent::Solitaire(&solitaire::LESSONS[self.index]),
            Some(table_index) => LessonContent::Table(&table::LESSONS[table_index]),
        }
    }

    /// The parts of this lesson that do not depend on its game, such as the title and the idea.
    fn text(self) -> &'static LessonText {
        match self.content() {
            LessonContent::Solitaire(lesson) => &lesson.text,
            LessonContent::Table(lesson) => &lesson.text,
        }
    }
}

impl fmt::Display for Lesson {
    /// Writes the lesson's number, counted from 1.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.index + 1).fmt(f)
    }
}

/// A word that is neither a lesson's number nor a game's name.
#[derive(Debug, thiserror::Error)]
#[error("{0} is not a lesson: use 1 to {LESSON_COUNT}, solitaire or table")]
pub struct ParseLessonError(String);

impl FromStr for Lesson {
    type Err = ParseLessonError;

    /// Reads a lesson's number, or a game's name, which stands for that game's first lesson.
    fn from_str(word: &str) -> Result<Self, Self::Err> {
        if let Ok(number @ 1..=LESSON_COUNT) = word.parse::<usize>() {
            return Ok(Self { index: number - 1 });
        }
        word.parse::<GameName>().map(Self::first).map_err(|_| ParseLessonError(quote(word)))
    }
}

/// A short text that says what the lessons of `game` teach, and how well that strategy does.
pub fn introduction(game: GameName) -> String {
    match game {
        GameName::Solitaire => format!(
            "These lessons teach a strategy that fits on a card, needs only small sums, and averages {} points.",
            solitaire::AVERAGE_SCORE
        ),
        GameName::Table => format!(
            "These lessons teach four rules that win {} chips a round beside low-risk bots. Playing as those bots do loses {}.",
            table::AVERAGE_WIN,
            table::LOW_RISK_AVERAGE_LOSS
        ),
    }
}
