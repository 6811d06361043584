//! What a check found, with a file for each form in which it is written out.
//!
//! Any text in a report that came from the program is already escaped for a terminal.

pub mod csv;
pub mod json;
pub mod junit;
pub mod text;

use serde::Serialize;

use crate::wording::count;

/// The result of checking one program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Verdict {
    Pass,
    Fail,
    /// The checker could not follow the program.
    Unread,
}

/// The part of a game's rules that a fault breaks. A report lists its faults in this order.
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
    Total,
    Bet,
    Bot,
    Dealer,
    Result,
    Summary,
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
    /// A mistake in the program that would explain every game.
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
    /// How many rounds were judged. Only the table game has rounds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rounds: Option<usize>,
    pub faults: Vec<RuleFault>,
    pub unread: Option<UnreadReason>,
    /// Remarks that are worth knowing but are not faults.
    pub notes: Vec<String>,
    /// The cases that never came up, and so were not checked.
    pub unseen: Vec<String>,
}

impl CheckReport {
    /// A report with the verdict `unread` and no games, for a program of which nothing could be judged.
    pub(super) fn unread(message: &str, advice: &str) -> Self {
        Self { unread: Some(UnreadReason::new(message, Vec::new(), advice)), ..Self::default() }
    }

    /// The verdict. A program with a fault fails even if the checker later could not follow it.
    pub fn verdict(&self) -> Verdict {
        if !self.faults.is_empty() {
            Verdict::Fail
        } else if self.unread.is_some() {
            Verdict::Unread
        } else {
            Verdict::Pass
        }
    }

    /// The names of the broken rules, once each, with spaces between them.
    fn broken_rules(&self) -> String {
        let mut rules: Vec<_> = self.faults.iter().map(|fault| fault.rule.to_string()).collect();
        rules.dedup();
        rules.join(" ")
    }

    /// The report in one line: every fault's message and cause, or with no fault the reason why the program is unread.
    fn headline(&self) -> String {
        if self.faults.is_empty() {
            return self.unread.as_ref().map(|unread| unread.message.clone()).unwrap_or_default();
        }
        let mut sentences = Vec::new();
        for fault in &self.faults {
            sentences.push(fault.message.as_str());
            if let Some(cause) = &fault.cause {
                sentences.push(cause);
            }
        }
        sentences.join(" ")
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
