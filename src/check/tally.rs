//! Counting, while a program is checked, how often it obeyed and broke each requirement of the rules.

use std::borrow::Cow;

use super::report::{CheckReport, Rule, RuleFault, UnreadReason};

/// One thing that the rules require of a program. A report has one fault for each requirement that was broken.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Requirement {
    pub(super) rule: Rule,
    /// The requirement as the report states it.
    pub(super) sentence: Cow<'static, str>,
    /// What counts as one chance to break the requirement, such as `game` or `bet`.
    pub(super) unit: &'static str,
}

impl Requirement {
    pub(super) const fn new(rule: Rule, unit: &'static str, sentence: &'static str) -> Self {
        Self { rule, sentence: Cow::Borrowed(sentence), unit }
    }
}

/// One time that a program broke a requirement.
pub(super) struct Violation {
    /// What the program did, and what is right.
    pub(super) message: String,
    /// The lines that show the violation: a board, a round or the program's output.
    pub(super) example: Vec<String>,
    /// How hard the example is to follow. The report shows the violation with the smallest size.
    pub(super) size: usize,
}

impl Violation {
    /// A violation that only all the games together show, so that it has no example.
    pub(super) const fn without_example(message: String) -> Self {
        Self { message, example: Vec::new(), size: 0 }
    }
}

/// How a program has done so far on one requirement.
struct RequirementCount {
    requirement: Requirement,
    times_checked: usize,
    times_violated: usize,
    smallest_violation: Option<Violation>,
    /// A mistake in the program that would explain every game.
    cause: Option<String>,
}

impl RequirementCount {
    /// The fault to report, or `None` if the requirement was never violated.
    fn into_fault(self) -> Option<RuleFault> {
        let violation = self.smallest_violation?;
        Some(RuleFault {
            rule: self.requirement.rule,
            message: violation.message,
            requirement: self.requirement.sentence.into(),
            example: violation.example,
            cause: self.cause,
            times: self.times_violated,
            out_of: self.times_checked,
            unit: self.requirement.unit,
        })
    }
}

/// Everything that has been found so far about one program. At the end of the check it becomes the report.
#[derive(Default)]
pub(super) struct Tally {
    counts: Vec<RequirementCount>,
    notes: Vec<String>,
    unread: Option<UnreadReason>,
}

impl Tally {
    /// Counts one check of `requirement`, which the program broke if there is a `violation` and obeyed if not.
    pub(super) fn record(&mut self, requirement: &Requirement, violation: Option<Violation>) {
        match violation {
            Some(violation) => self.record_violation(requirement, violation),
            None => self.record_obeyed(requirement),
        }
    }

    /// Counts one time that the program obeyed `requirement`.
    pub(super) fn record_obeyed(&mut self, requirement: &Requirement) {
        self.count_for(requirement).times_checked += 1;
    }

    /// Counts one time that the program broke `requirement`, and remembers the violation if it is the smallest so far.
    pub(super) fn record_violation(&mut self, requirement: &Requirement, violation: Violation) {
        let count = self.count_for(requirement);
        count.times_checked += 1;
        count.times_violated += 1;
        if count.smallest_violation.as_ref().is_none_or(|smallest| violation.size < smallest.size) {
            count.smallest_violation = Some(violation);
        }
    }

    /// Names the mistake that would explain every violation of `requirement`.
    pub(super) fn set_cause(&mut self, requirement: &Requirement, cause: String) {
        self.count_for(requirement).cause = Some(cause);
    }

    /// How often the program has broken any requirement of `rule`.
    pub(super) fn violation_count(&self, rule: Rule) -> usize {
        self.counts.iter().filter(|count| count.requirement.rule == rule).map(|count| count.times_violated).sum()
    }

    /// Adds a note to the report, unless it has that note already.
    pub(super) fn add_note(&mut self, note: impl Into<String>) {
        let note = note.into();
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// Records that the program could not be followed. Only the first reason is reported.
    pub(super) fn mark_unread(&mut self, reason: UnreadReason) {
        if self.unread.is_none() {
            self.unread = Some(reason);
        }
    }

    /// Whether the program could not be followed or has hung, so that more games would only end in the same way.
    pub(super) fn is_unread_or_hung(&self) -> bool {
        self.unread.is_some() || self.violation_count(Rule::Timeout) > 0
    }

    /// Makes the report, given how many `games` and `rounds` were judged and which cases were `unseen`. With no game
    /// judged the program cannot pass, and the unseen cases are left out.
    pub(super) fn into_report(mut self, games: usize, rounds: Option<usize>, unseen: Vec<String>) -> CheckReport {
        self.counts.sort_by_key(|count| count.requirement.rule);
        let faults: Vec<_> = self.counts.into_iter().filter_map(RequirementCount::into_fault).collect();
        if games == 0 && faults.is_empty() && self.unread.is_none() {
            return CheckReport::unread("No game was played to its end.", "Allow more games with --games.");
        }
        let unseen = if games == 0 { Vec::new() } else { unseen };
        CheckReport { games, rounds, faults, unread: self.unread, notes: self.notes, unseen }
    }

    /// The counts for `requirement`, which are added at zero the first time that it comes up.
    fn count_for(&mut self, requirement: &Requirement) -> &mut RequirementCount {
        let index = self.counts.iter().position(|count| count.requirement == *requirement).unwrap_or(self.counts.len());
        if index == self.counts.len() {
            self.counts.push(RequirementCount {
                requirement: requirement.clone(),
                times_checked: 0,
                times_violated: 0,
                smallest_violation: None,
                cause: None,
            });
        }
        &mut self.counts[index]
    }
}
