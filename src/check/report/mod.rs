//! What a check found, with a file for each form in which it is written out.
//!
//! Any text in a report that came from the program is already escaped for a terminal.

pub mod csv;
pub mod gradescope;
pub mod html;
pub mod json;
pub mod junit;
mod marked;
mod picture;
mod rubric;
mod rule;
pub mod text;

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use self::marked::CheckedProgram;
pub use self::picture::{Picture, TurnPicture};
pub use self::rubric::{Marks, Rubric};
pub use self::rule::{Rule, RuleResult};
use super::text::first_lines;
use crate::wording::{GameName, count};

/// The result of checking one program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Verdict {
    /// Every rule was checked, and the program kept it.
    Pass,
    /// The program broke a rule.
    Fail,
    /// The program broke no rule, but some rule could not be checked well enough.
    Incomplete,
    /// The checker could not follow the program.
    Unread,
}

/// One way in which a program broke the rules, with how often it did so and the smallest example.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RuleFault {
    pub rule: Rule,
    /// What the program did in the example, and what is right.
    pub message: String,
    /// What the rules require, in a sentence.
    #[serde(rename = "demand")]
    pub requirement: String,
    /// The lines that show the example: the board, the round or the program's last output.
    pub example: Vec<String>,
    /// The mistake in the program that the games point to.
    pub cause: Option<String>,
    /// How often the program broke the requirement.
    pub times: usize,
    /// How often the requirement was checked.
    pub out_of: usize,
    /// What `times` and `out_of` count, in the singular, such as `game`.
    pub unit: Cow<'static, str>,
    pub picture: Option<Picture>,
}

impl RuleFault {
    /// The unit of a fault that only all the games together can show.
    pub(super) const WHOLE_PROGRAM: &str = "program";

    /// A fault in a submission's files, which no game is needed to show.
    pub(super) fn in_source(rule: Rule, requirement: &str, message: String, example: Vec<String>) -> Self {
        let unit = Self::WHOLE_PROGRAM.into();
        Self {
            rule,
            message,
            requirement: requirement.into(),
            example,
            cause: None,
            times: 1,
            out_of: 1,
            unit,
            picture: None,
        }
    }

    /// The fault of a submission that cannot be built. The `error` may be a line of the compiler's.
    pub(super) fn in_build(error: &str, output: Vec<String>) -> Self {
        Self::in_source(Rule::Build, "The program compiles as it is.", first_lines(error).concat(), output)
    }

    /// How often the fault happened, as in `3 of 60 games`. A fault of the program as a whole has no frequency.
    pub fn frequency(&self) -> Option<String> {
        if self.unit == Self::WHOLE_PROGRAM {
            return None;
        }
        Some(format!("{} of {}", self.times, count(self.out_of as u64, &self.unit)))
    }
}

/// Why a rule has the result [`RuleResult::NotChecked`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct UncheckedRule {
    pub rule: Rule,
    pub reason: String,
    /// The broken rule that kept this one from being checked. It is `None` if the program is not to blame.
    pub blocked_by: Option<Rule>,
}

/// Why and where the checker could not follow a program.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct UnreadReason {
    pub message: String,
    /// The last lines of the conversation, with each of the checker's answers after `> `.
    pub text: Vec<String>,
    /// What the user can try.
    pub advice: String,
    /// Whether the same check may succeed next time, so that this report is not worth saving.
    #[serde(skip)]
    pub(super) is_temporary: bool,
}

impl UnreadReason {
    pub(super) fn new(message: impl Into<String>, text: Vec<String>, advice: &str) -> Self {
        Self { message: message.into(), text, advice: advice.into(), is_temporary: false }
    }
}

/// Everything that the check of one program found.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct CheckReport {
    /// How many games were judged.
    pub games: usize,
    /// How many different decks the program dealt. Only solitaire counts them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decks: Option<usize>,
    /// How many rounds were judged. Only the table game has rounds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rounds: Option<usize>,
    pub rules: BTreeMap<Rule, RuleResult>,
    pub faults: Vec<RuleFault>,
    pub not_checked: Vec<UncheckedRule>,
    pub unread: Option<UnreadReason>,
    /// Remarks that are worth knowing but are not faults.
    pub notes: Vec<String>,
    /// The cases that a pass needs, and that never came up.
    pub unseen: Vec<String>,
}

impl CheckReport {
    /// The report on a program that was not run, for a `reason` that is not its fault.
    pub(super) fn not_run(game: GameName, reason: UnreadReason) -> Self {
        let mut report = Self { unread: Some(reason), ..Self::default() };
        for &rule in Rule::of_game(game) {
            report.add_unchecked(rule, "The program was not run.", None);
        }
        report
    }

    /// The report on a program with these `faults`, of which one is in its build.
    pub(super) fn not_built(game: GameName, faults: Vec<RuleFault>) -> Self {
        let mut report = Self::default();
        for fault in faults {
            report.add_result(fault.rule, Some(fault));
        }
        for &rule in Rule::of_game(game) {
            report.add_unbuilt_rule(rule);
        }
        report
    }

    /// Records that `rule` was broken by a `fault`, or was kept.
    pub(super) fn add_result(&mut self, rule: Rule, fault: Option<RuleFault>) {
        self.rules.insert(rule, if fault.is_some() { RuleResult::Fail } else { RuleResult::Pass });
        self.faults.extend(fault);
    }

    /// Records why `rule` was not checked, unless it has a result already.
    pub(super) fn add_unchecked(&mut self, rule: Rule, reason: &str, blocked_by: Option<Rule>) {
        if *self.rules.entry(rule).or_insert(RuleResult::NotChecked) == RuleResult::NotChecked {
            self.not_checked.push(UncheckedRule { rule, reason: reason.into(), blocked_by });
        }
    }

    fn has_failed_to_build(&self) -> bool {
        self.rules.get(&Rule::Build) == Some(&RuleResult::Fail)
    }

    /// Records that `rule` was not checked, because the program was not built.
    pub(super) fn add_unbuilt_rule(&mut self, rule: Rule) {
        let blocked_by = self.has_failed_to_build().then_some(Rule::Build);
        self.add_unchecked(rule, "The program was not built.", blocked_by);
    }

    /// This report, with the results of another that is about other rules.
    pub(super) fn with_results_of(mut self, other: Self) -> Self {
        self.rules.extend(other.rules);
        self.faults.extend(other.faults);
        self.not_checked.extend(other.not_checked);
        self.notes.extend(other.notes);
        self
    }

    /// Whether the program got some way into a game.
    pub(super) fn has_begun_a_game(&self) -> bool {
        self.games + self.decks.unwrap_or(0) + self.rounds.unwrap_or(0) > 0
    }

    /// The verdict. A program with a fault fails even if the checker later could not follow it.
    pub fn verdict(&self) -> Verdict {
        if !self.faults.is_empty() {
            Verdict::Fail
        } else if self.unread.is_some() {
            Verdict::Unread
        } else if !self.not_checked.is_empty() {
            Verdict::Incomplete
        } else {
            Verdict::Pass
        }
    }

    /// Whether a program was compiled or played, with any result. A submission with no files was not.
    pub fn was_tried(&self) -> bool {
        let is_from_a_run = |fault: &RuleFault| match fault.rule {
            Rule::Build => !fault.example.is_empty(),
            Rule::Files | Rule::Starter => false,
            _ => true,
        };
        self.games > 0 || self.faults.iter().any(is_from_a_run)
    }

    /// Whether the check found out anything about the program.
    pub(super) fn has_evidence(&self) -> bool {
        self.games > 0 || !self.faults.is_empty()
    }

    /// The names of the rules that have this `result`, with spaces between them.
    pub(super) fn rules_with(&self, result: RuleResult) -> String {
        let rules = self.rules.iter().filter(|&(_, &other)| other == result);
        rules.map(|(rule, _)| rule.to_string()).collect::<Vec<_>>().join(" ")
    }

    /// The report in one line: every fault's message and cause, or else why the program did not pass.
    pub(super) fn headline(&self) -> String {
        let mut sentences = Vec::new();
        for fault in &self.faults {
            sentences.push(fault.message.as_str());
            if let Some(cause) = &fault.cause {
                sentences.push(cause);
            }
        }
        match (&self.unread, self.not_checked.first()) {
            (Some(unread), _) if sentences.is_empty() => format!("{} {}", unread.message, unread.advice),
            (_, Some(first)) if sentences.is_empty() => {
                format!("Not checked: {}. {}", self.rules_with(RuleResult::NotChecked), first.reason)
            }
            _ => sentences.join(" "),
        }
    }
}
