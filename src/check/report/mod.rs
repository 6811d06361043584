//! What a check found, with a file for each form in which it is written out.
//!
//! Any text in a report that came from the program is already escaped for a terminal.

pub mod csv;
pub mod json;
pub mod junit;
pub mod text;

use std::collections::BTreeMap;

use serde::Serialize;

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

/// A part of a game's rules that gets a result of its own. A report lists the rules in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Rule {
    Crash,
    Timeout,
    Score,
    TakenSpot,
    End,
    Deck,
    Board,
    Total,
    Bet,
    Bot,
    Dealer,
    Result,
    Summary,
    Input,
}

impl Rule {
    /// The rules that apply to every program for this game.
    pub const fn of_game(game: GameName) -> &'static [Self] {
        use Rule::*;
        match game {
            GameName::Solitaire => &[Crash, Timeout, Score, TakenSpot, End, Deck, Board],
            GameName::Table => &[Crash, Timeout, Total, Bet, Bot, Dealer, Result, Summary, Input],
        }
    }
}

/// What the evidence says about one rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum RuleResult {
    Pass,
    Fail,
    NotChecked,
}

/// One way in which a program broke the rules, with how often it did so and the smallest example.
#[derive(Clone, Debug, Serialize)]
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
    pub unit: &'static str,
}

impl RuleFault {
    /// The unit of a fault that only all the games together can show.
    pub(super) const WHOLE_PROGRAM: &str = "program";

    /// How often the fault happened, as in `3 of 60 games`. A fault of the program as a whole has no frequency.
    pub fn frequency(&self) -> Option<String> {
        if self.unit == Self::WHOLE_PROGRAM {
            return None;
        }
        Some(format!("{} of {}", self.times, count(self.out_of as u64, self.unit)))
    }
}

/// Why a rule has the result [`RuleResult::NotChecked`].
#[derive(Clone, Debug, Serialize)]
pub struct UncheckedRule {
    pub rule: Rule,
    pub reason: String,
    /// The broken rule that kept this one from being checked. It is `None` if the program is not to blame.
    pub blocked_by: Option<Rule>,
}

/// Why and where the checker could not follow a program.
#[derive(Clone, Debug, Serialize)]
pub struct UnreadReason {
    pub message: String,
    /// The last lines of the conversation, with each of the checker's answers after `> `.
    pub text: Vec<String>,
    /// What the user can try.
    pub advice: String,
}

impl UnreadReason {
    pub(super) fn new(message: impl Into<String>, text: Vec<String>, advice: &str) -> Self {
        Self { message: message.into(), text, advice: advice.into() }
    }
}

/// Everything that the check of one program found.
#[derive(Clone, Debug, Default, Serialize)]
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

    /// Whether the check found out anything about the program.
    pub fn has_evidence(&self) -> bool {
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

/// A program's name with its report. The fields are serialised as `--json` prints them.
#[derive(Serialize)]
pub struct CheckedProgram {
    pub name: String,
    pub verdict: Verdict,
    #[serde(flatten)]
    pub report: CheckReport,
}

impl CheckedProgram {
    pub fn new(name: String, report: CheckReport) -> Self {
        Self { name, verdict: report.verdict(), report }
    }
}

/// How many of `programs` got this verdict.
fn count_with_verdict(programs: &[CheckedProgram], verdict: Verdict) -> usize {
    programs.iter().filter(|program| program.verdict == verdict).count()
}
