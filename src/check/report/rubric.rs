//! Turning the results of the rules into a mark.

use std::collections::BTreeMap;
use std::fmt;
use std::iter::Sum;

use serde::{Serialize, Serializer};

use super::{CheckReport, Rule, RuleResult};
use crate::notation::words::lines;
use crate::text::quote;
use crate::wording::GameName;

const MAX_MARKS_FOR_A_RULE: f64 = 1000.0;

const EXPLANATION: &str = "\
# The marks for each rule. A rule earns all its marks if it passes, and none if it fails.
# A program that does not build gets 0. Design and style are left to a person.
# Edit the numbers and run the same command again: no program is played twice.
";

const SOLITAIRE_RUBRIC: &str = "
# The handout gives no weights, so these are only a suggestion.
score = 3
taken-spot = 2
board = 2
end = 1
deck = 1
crash = 1

timeout = 0
files = 0
";

const TABLE_RUBRIC: &str = "
# Task 1, the bots: 3 marks.
bet = 1
bot = 2
# Task 2, the dealer: 4 marks.
dealer = 4
# Task 3, the results and the summary: 2 marks.
result = 1
summary = 1

total = 0
input = 0
crash = 0
timeout = 0
static-fields = 0
imports = 0
starter = 0
";

/// How many marks each rule carries.
pub struct Rubric {
    /// Only the rules that carry any.
    marks: BTreeMap<Rule, Marks>,
}

impl Rubric {
    /// The text of the rubric that a game has unless the marker gives another.
    pub fn default_text(game: GameName) -> String {
        [EXPLANATION, if game == GameName::Solitaire { SOLITAIRE_RUBRIC } else { TABLE_RUBRIC }].concat()
    }

    /// Reads a rubric for `game` from TOML. The error says what is wrong with it.
    pub fn parse(text: &str, game: GameName) -> Result<Self, String> {
        let numbers: BTreeMap<String, f64> =
            toml::from_str(&Vec::from_iter(lines(text)).join("\n").replace('\u{a0}', " ")).map_err(|error| {
                format!("each line should be like `score = 3`, but there is a {}", error.to_string().trim_end())
            })?;
        let rules = [&[Rule::Build], Rule::of_game(game), Rule::of_source(game)].concat();
        let mut marks = BTreeMap::new();
        for (name, number) in numbers {
            let Some(&rule) = rules.iter().find(|rule| rule.to_string() == name) else {
                let names: Vec<_> = rules.iter().map(Rule::to_string).collect();
                return Err(format!("{} is not a rule of {game}: use {}", quote(&name), names.join(", ")));
            };
            if !(0.0..=MAX_MARKS_FOR_A_RULE).contains(&number) {
                return Err(format!("the marks for {name} must be from 0 to {MAX_MARKS_FOR_A_RULE}"));
            }
            marks.extend((number > 0.0).then_some((rule, Marks(number))));
        }
        if marks.is_empty() {
            return Err("the rubric gives no marks to any rule. Add a line such as `crash = 1`".into());
        }
        Ok(Self { marks })
    }

    /// The marks for all the rules together.
    pub fn total(&self) -> Marks {
        self.marks.values().copied().sum()
    }

    /// The marks that `rule` carries, if it carries any.
    pub fn marks_for(&self, rule: Rule) -> Option<Marks> {
        self.marks.get(&rule).copied()
    }

    /// The rules that carry marks, each with its marks.
    pub fn parts(&self) -> impl Iterator<Item = (Rule, Marks)> {
        self.marks.iter().map(|(&rule, &marks)| (rule, marks))
    }

    /// The marks that a program has earned for `rule`. They are `None` if the rule was not checked through no fault of
    /// the program. A rule that does not apply to the program, such as `files` to Python, costs it nothing.
    pub fn earned(&self, rule: Rule, report: &CheckReport) -> Option<Marks> {
        let is_blocked =
            report.not_checked.iter().any(|unchecked| unchecked.rule == rule && unchecked.blocked_by.is_some());
        match report.rules.get(&rule) {
            _ if report.has_failed_to_build() => Some(Marks(0.0)),
            None if !report.has_evidence() => None,
            Some(RuleResult::Pass) | None => Some(self.marks_for(rule).unwrap_or(Marks(0.0))),
            Some(RuleResult::NotChecked) if !is_blocked => None,
            Some(RuleResult::Fail | RuleResult::NotChecked) => Some(Marks(0.0)),
        }
    }

    /// What a program has earned for a `rule` that carries marks, as in `0 of 3`.
    pub(super) fn describe_earned(&self, rule: Rule, report: &CheckReport) -> Option<String> {
        let earned = self.earned(rule, report).map_or("?".into(), |marks| marks.to_string());
        Some(format!("{earned} of {}", self.marks_for(rule)?))
    }

    /// A program's mark, or `None` while a rule that carries marks is not checked through no fault of the program.
    pub fn mark(&self, report: &CheckReport) -> Option<Marks> {
        self.marks.keys().map(|&rule| self.earned(rule, report)).sum()
    }
}

/// Lists the rules that carry marks, as in `score 3, board 2`.
impl fmt::Display for Rubric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.parts().map(|(rule, marks)| format!("{rule} {marks}"))).join(", "))
    }
}

/// A number of marks. It is shown with no more decimals than it needs.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Marks(pub f64);

impl Sum for Marks {
    /// Adds up to the nearest millionth, so that 0.1 and 0.2 make 0.3.
    fn sum<I: Iterator<Item = Self>>(marks: I) -> Self {
        Self((marks.fold(0.0, |sum, marks| sum + marks.0) * 1e6).round() / 1e6)
    }
}

impl fmt::Display for Marks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for Marks {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.fract() == 0.0 { serializer.serialize_u64(self.0 as u64) } else { serializer.serialize_f64(self.0) }
    }
}
