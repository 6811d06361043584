//! Counting, while a program is checked, how often it obeyed and broke each requirement of the rules.

use std::borrow::Cow;

use super::report::{CheckReport, Picture, Rule, RuleFault, RuleResult, UncheckedRule, UnreadReason};
use super::text::without_repeats;
use crate::wording::{GameName, join_with_and};

/// A reason names at most this many of the cases that were never seen.
const MAX_CASES_IN_REASON: usize = 3;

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
#[derive(Clone)]
pub(super) struct Violation {
    /// What the program did, and what is right.
    pub(super) message: String,
    /// The lines that show the violation: a board, a round or the program's output.
    pub(super) example: Vec<String>,
    /// How hard the example is to follow. The report shows the violation with the smallest size.
    pub(super) size: usize,
    pub(super) picture: Option<Picture>,
}

impl Violation {
    /// A violation that only all the games together show, so that it has no example.
    pub(super) const fn without_example(message: String) -> Self {
        Self::new(message, Vec::new(), 0)
    }

    pub(super) const fn new(message: String, example: Vec<String>, size: usize) -> Self {
        Self { message, example, size, picture: None }
    }

    pub(super) fn with_picture(self, picture: Picture) -> Self {
        Self { picture: Some(picture), ..self }
    }
}

/// How a program has done so far on one requirement.
struct RequirementCount {
    requirement: Requirement,
    times_checked: usize,
    times_violated: usize,
    smallest_violation: Option<Violation>,
    /// The mistake in the program that the games point to.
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
            unit: self.requirement.unit.into(),
            picture: violation.picture,
        })
    }
}

/// Everything that has been found so far about one program. At the end of the check it becomes the report.
#[derive(Default)]
pub(super) struct Tally {
    counts: Vec<RequirementCount>,
    /// The cases that a rule's pass needs, and that never came up.
    unseen: Vec<(Rule, String)>,
    /// The rules that the checker could not check for a reason of its own, each with that reason.
    limits: Vec<(Rule, String)>,
    /// Why the check ended before the evidence was complete, if it did.
    cut_short: Option<String>,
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

    /// Names the mistake that explains the violations of `requirement`.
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

    pub(super) const fn is_unread(&self) -> bool {
        self.unread.is_some()
    }

    pub(super) fn has_violations(&self) -> bool {
        self.counts.iter().any(|count| count.times_violated > 0)
    }

    /// Records that `rule` cannot pass, because `case` never came up.
    pub(super) fn add_unseen(&mut self, rule: Rule, case: impl Into<String>) {
        self.unseen.push((rule, case.into()));
    }

    /// Records that `rule` cannot pass, for a `reason` that is the checker's own and not the program's fault.
    pub(super) fn add_limit(&mut self, rule: Rule, reason: impl Into<String>) {
        self.limits.push((rule, reason.into()));
    }

    /// Records why the check ended when more games might have shown more.
    pub(super) fn mark_cut_short(&mut self, reason: String) {
        self.cut_short = Some(reason);
    }

    /// Makes the report on `games` games of `game`, with a result for each rule.
    pub(super) fn into_report(mut self, game: GameName, games: usize) -> CheckReport {
        let mut report = CheckReport { games, ..CheckReport::default() };
        for &rule in Rule::of_game(game) {
            let result = if self.violation_count(rule) > 0 {
                RuleResult::Fail
            } else if let Some(unchecked) = self.why_not_checked(rule, game) {
                report.not_checked.push(unchecked);
                RuleResult::NotChecked
            } else {
                RuleResult::Pass
            };
            report.rules.insert(rule, result);
        }
        if games > 0 {
            report.unseen = without_repeats(self.unseen.into_iter().map(|(_, case)| case));
        }
        self.counts.sort_by_key(|count| count.requirement.rule);
        report.faults = self.counts.into_iter().filter_map(RequirementCount::into_fault).collect();
        CheckReport { unread: self.unread, notes: self.notes, ..report }
    }

    /// Why a `rule` that was not broken has too little evidence to pass, or `None` if it passes.
    fn why_not_checked(&self, rule: Rule, game: GameName) -> Option<UncheckedRule> {
        let unchecked = |reason: String| Some(UncheckedRule { rule, reason, blocked_by: None });
        if let Some((_, reason)) = self.limits.iter().find(|(limited, _)| *limited == rule) {
            return unchecked(reason.clone());
        }
        let was_tried = self.counts.iter().any(|count| count.requirement.rule == rule && count.times_checked > 0);
        let cases: Vec<_> = self.unseen.iter().filter(|(of, _)| *of == rule).map(|(_, case)| case.clone()).collect();
        if was_tried && cases.is_empty() {
            return None;
        }
        if self.is_unread() {
            return unchecked("The program could not be followed.".into());
        }
        let missing =
            if was_tried { format!("Never seen: {}.", list_cases(cases)) } else { "It never came up.".into() };
        // After these faults the game goes on as usual, so they keep no case from coming.
        let harmless: &[Rule] = if was_tried {
            &[Rule::Score, Rule::Board, Rule::Bet, Rule::Summary]
        } else {
            &[Rule::Score, Rule::Summary]
        };
        let mut broken = Rule::of_game(game).iter().copied().filter(|&other| self.violation_count(other) > 0);
        match (broken.find(|other| !harmless.contains(other)), &self.cut_short) {
            (Some(blocker), cut_short) if !was_tried || cut_short.is_none() => {
                let reason = format!("The fault in `{blocker}` kept this rule from being checked. {missing}");
                Some(UncheckedRule { rule, reason, blocked_by: Some(blocker) })
            }
            (_, Some(cut_short)) => unchecked(format!("{cut_short} {missing}")),
            (_, None) => unchecked(missing),
        }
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

/// Names the first few `cases`, and says how many more there are.
fn list_cases(mut cases: Vec<String>) -> String {
    if cases.len() > MAX_CASES_IN_REASON + 1 {
        let more = format!("{} more cases", cases.len() - MAX_CASES_IN_REASON);
        cases.truncate(MAX_CASES_IN_REASON);
        cases.push(more);
    }
    join_with_and(&cases)
}
