//! What a check found. Text that came from the program is already escaped for a terminal.

use std::fmt;

use serde::Serialize;

use crate::wording::count;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Pass,
    Fail,
    /// The program could not be followed.
    Unread,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Pass => "pass",
            Self::Fail => "fail",
            Self::Unread => "unread",
        })
    }
}

/// The part of the rules that a fault is against.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(into = "&str")]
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

impl From<Rule> for &str {
    fn from(rule: Rule) -> Self {
        match rule {
            Rule::Crash => "crash",
            Rule::Timeout => "timeout",
            Rule::Score => "score",
            Rule::TakenSpot => "taken-spot",
            Rule::End => "end",
            Rule::Deck => "deck",
            Rule::Total => "total",
            Rule::Bet => "bet",
            Rule::Bot => "bot",
            Rule::Dealer => "dealer",
            Rule::Result => "result",
            Rule::Summary => "summary",
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad((*self).into())
    }
}

/// One kind of fault, with its smallest example.
#[derive(Clone, Debug, Serialize)]
pub struct Fault {
    pub rule: Rule,
    /// What the program did in the example, and what is right.
    pub message: String,
    /// The rule, in a sentence.
    pub demand: String,
    /// The board, the round or the program's last lines.
    pub example: Vec<String>,
    /// A mistake that would explain every game.
    pub cause: Option<String>,
    pub times: usize,
    pub out_of: usize,
    /// What those two count, in the singular.
    pub unit: &'static str,
}

impl Fault {
    /// The unit of a fault that only all the games together can show.
    pub(super) const OF_THE_PROGRAM: &str = "program";

    /// As in `3 of 60 games`.
    pub fn frequency(&self) -> Option<String> {
        (self.unit != Self::OF_THE_PROGRAM)
            .then(|| format!("{} of {}", self.times, count(self.out_of as u64, self.unit)))
    }
}

/// Where the checker lost its way.
#[derive(Clone, Debug, Serialize)]
pub struct Unread {
    pub message: String,
    /// The last lines of the conversation, in which an answer follows `> `.
    pub text: Vec<String>,
    /// What to try.
    pub advice: String,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Report {
    /// Those that were judged.
    pub games: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rounds: Option<usize>,
    pub faults: Vec<Fault>,
    pub unread: Option<Unread>,
    /// What is worth knowing, but no fault.
    pub notes: Vec<String>,
    /// The cases that never came up, and so were not checked.
    pub unseen: Vec<String>,
}

impl Report {
    /// That of a program that could not even be started.
    pub fn unread(message: String, advice: &str) -> Self {
        Self { unread: Some(Unread { message, text: Vec::new(), advice: advice.into() }), ..Self::default() }
    }

    pub fn verdict(&self) -> Verdict {
        match (&self.faults[..], &self.unread) {
            ([_, ..], _) => Verdict::Fail,
            ([], Some(_)) => Verdict::Unread,
            ([], None) => Verdict::Pass,
        }
    }
}

/// A program and its report. It serialises as `--json` prints it.
#[derive(Serialize)]
pub struct Checked {
    pub name: String,
    pub verdict: Verdict,
    #[serde(flatten)]
    pub report: Report,
}

impl Checked {
    pub fn new(name: String, report: Report) -> Self {
        Self { name, verdict: report.verdict(), report }
    }
}
