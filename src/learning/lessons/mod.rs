//! The lessons that teach each game's `by-heart` strategy. A lesson teaches one to three rules. For each rule it shows
//! an example, says why the rule works and what it is worth, and then asks. The tests measure every number.

mod solitaire;
mod table;
#[cfg(test)]
mod tests;

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::advice;
use super::rules::{GameRule, Rule};
use crate::solitaire::Spot;
use crate::table::Move;
use crate::text::quote;
use crate::wording::{GameName, rank_with_article};

/// How many exercises a lesson gives for each of its rules.
pub const POSITIONS_PER_RULE: usize = 3;

const LESSON_COUNT: usize = solitaire::LESSONS.len() + table::LESSONS.len();

/// What a lesson says apart from its rules.
struct LessonText {
    title: &'static str,
    /// The numbers of the rules that the lesson teaches.
    rule_numbers: RangeInclusive<usize>,
    /// The paragraph that opens the lesson. It defines the words that the lesson's rules use.
    introduction: &'static str,
}

/// A position in which a rule chooses the right move over a tempting one.
pub enum Example {
    Solitaire { position: crate::solitaire::Position, tempting: Spot, right: Spot },
    Table { position: crate::table::Position, tempting: Move, right: Move },
}

impl Example {
    /// A sentence that names the tempting move and the right one.
    pub fn caption(&self) -> String {
        match *self {
            Self::Solitaire { position, tempting, right } => {
                let [tempting, right] = [tempting, right].map(advice::solitaire::move_name);
                format!("You draw {}. Tempting: {tempting}. Right: {right}.", rank_with_article(position.card()))
            }
            Self::Table { tempting, right, .. } => {
                let [tempting, right] = [tempting, right].map(advice::table::move_name);
                format!("Tempting: {tempting}. Right: {right}.")
            }
        }
    }
}

/// What a lesson shows for one rule.
pub struct RuleExplanation {
    pub example: Example,
    /// One sentence on why the rule works.
    pub why: &'static str,
    /// One sentence on what the rule is worth.
    pub worth: String,
}

/// The example, the reason and the worth of `rule`.
pub fn explain(rule: Rule) -> RuleExplanation {
    match rule.0 {
        GameRule::Solitaire(rule) => solitaire::explain(rule),
        GameRule::Table(rule) => table::explain(rule),
    }
}

/// One of the lessons. A lesson is written as its number, counted from 1. Solitaire's lessons come before the table's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lesson {
    index: usize,
}

impl Lesson {
    /// The lessons of `game`, in order.
    pub fn of_game(game: GameName) -> impl Iterator<Item = Self> {
        (0..LESSON_COUNT).map(|index| Self { index }).filter(move |lesson| lesson.game() == game)
    }

    /// The first lesson of `game`.
    pub fn first(game: GameName) -> Self {
        match game {
            GameName::Solitaire => Self { index: 0 },
            GameName::Table => Self { index: solitaire::LESSONS.len() },
        }
    }

    /// The lesson that teaches `rule`.
    pub fn for_rule(rule: Rule) -> Self {
        Self::of_game(rule.game()).find(|lesson| lesson.rules().contains(&rule)).expect("every rule has a lesson")
    }

    /// The next lesson of the same game, or `None` after that game's last lesson.
    pub fn next(self) -> Option<Self> {
        Self::of_game(self.game()).find(|lesson| lesson.index > self.index)
    }

    /// The game that this lesson is about.
    pub fn game(self) -> GameName {
        if self.index < solitaire::LESSONS.len() { GameName::Solitaire } else { GameName::Table }
    }

    /// The rules that this lesson teaches, in order. There is at least one.
    pub fn rules(self) -> Vec<Rule> {
        self.text().rule_numbers.clone().filter_map(|number| Rule::numbered(self.game(), number)).collect()
    }

    /// The lesson's title without its number, such as `Hold early`.
    pub fn title(self) -> &'static str {
        self.text().title
    }

    /// The lesson's number and title, such as `Lesson 6: Hold early`.
    pub fn heading(self) -> String {
        format!("Lesson {self}: {}", self.title())
    }

    /// The paragraph that opens the lesson.
    pub fn introduction(self) -> &'static str {
        self.text().introduction
    }

    /// A sentence on how well a player does who knows the rules up to the end of this lesson, if that was measured.
    pub fn result_so_far(self) -> Option<String> {
        let score = solitaire::SCORES_AFTER_LESSONS.get(self.index)?;
        let last_rule = self.text().rule_numbers.end();
        Some(format!("With rules 1 to {last_rule} you average {score:.1} points a game."))
    }

    fn text(self) -> &'static LessonText {
        match self.index.checked_sub(solitaire::LESSONS.len()) {
            None => &solitaire::LESSONS[self.index],
            Some(table_index) => &table::LESSONS[table_index],
        }
    }
}

impl fmt::Display for Lesson {
    /// Writes the lesson's number, counted from 1.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.index + 1).fmt(f)
    }
}

/// A word that is not a lesson's number.
#[derive(Debug, thiserror::Error)]
#[error("{0} is not a lesson: use 1 to {LESSON_COUNT}, solitaire or table")]
pub struct ParseLessonError(String);

impl FromStr for Lesson {
    type Err = ParseLessonError;

    /// Reads a lesson's number.
    fn from_str(word: &str) -> Result<Self, Self::Err> {
        match word.parse::<usize>() {
            Ok(number @ 1..=LESSON_COUNT) => Ok(Self { index: number - 1 }),
            _ => Err(ParseLessonError(quote(word))),
        }
    }
}

/// A short text that says what the lessons of `game` teach, and how well that strategy does.
pub fn introduction(game: GameName) -> String {
    let rules = Rule::of_game(game).len();
    match game {
        GameName::Solitaire => {
            let [.., score] = solitaire::SCORES_AFTER_LESSONS;
            format!("These lessons teach {rules} short rules, which average {score:.1} points a game.")
        }
        GameName::Table => format!(
            "These lessons teach {rules} rules, which win {:.1} chips a round beside low-risk bots. Playing as those bots \
             do loses {:.1}.",
            table::AVERAGE_WIN,
            table::LOW_RISK_AVERAGE_LOSS
        ),
    }
}
