//! A report together with its student and its mark, which is what all the outputs are made from.

use serde::Serialize;

use super::rubric::{Marks, Rubric};
use super::{CheckReport, Verdict};
use crate::check::submission::Student;
use crate::text::escape;

/// One student's result. The fields are serialised as `--json` prints them.
#[derive(Serialize)]
pub struct CheckedProgram {
    #[serde(flatten)]
    pub student: Student,
    #[serde(rename = "late")]
    pub is_late: bool,
    pub verdict: Verdict,
    pub mark: Option<Marks>,
    pub out_of: Marks,
    #[serde(flatten)]
    pub report: CheckReport,
}

/// Why a person should look at a result, from the most urgent reason down.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ReasonToLook {
    NoMark,
    NotBuilt,
    LostUntriedMarks,
    BrokeRuleWithoutMarks,
}

impl CheckedProgram {
    pub fn new(student: Student, is_late: bool, report: CheckReport, rubric: &Rubric) -> Self {
        Self { student, is_late, verdict: report.verdict(), mark: rubric.mark(&report), out_of: rubric.total(), report }
    }

    /// The student's name and ID, escaped for a terminal.
    pub(super) fn label(&self) -> String {
        let name = &self.student.name;
        escape(&self.student.distinction().map_or(name.clone(), |id| format!("{name} ({id})")))
    }

    /// The mark, as in `7 of 10`.
    pub(super) fn mark_text(&self) -> String {
        self.mark.map_or("none yet".into(), |mark| format!("{mark} of {}", self.out_of))
    }

    /// Why a person should look at this result, if one should, with a sentence that says so.
    pub(super) fn reason_to_look(&self, rubric: &Rubric) -> Option<(ReasonToLook, String)> {
        let report = &self.report;
        let untried = report.not_checked.iter().filter(|unchecked| rubric.marks_for(unchecked.rule).is_some());
        let without_marks = report.faults.iter().find(|fault| rubric.marks_for(fault.rule).is_none());
        if self.mark.is_none() {
            let unchecked = untried.clone().find(|unchecked| unchecked.blocked_by.is_none());
            let reason = match (&report.unread, unchecked) {
                (Some(unread), _) => format!("{} {}", unread.message, unread.advice),
                (None, Some(unchecked)) => format!("`{}` was not checked. {}", unchecked.rule, unchecked.reason),
                (None, None) => report.headline(),
            };
            Some((ReasonToLook::NoMark, format!("No mark. {reason}")))
        } else if report.has_failed_to_build() {
            Some((ReasonToLook::NotBuilt, format!("Gets 0. {}", report.faults[0].message)))
        } else if let Some(blocker) = untried.clone().find_map(|unchecked| unchecked.blocked_by) {
            let rules: Vec<_> = untried.map(|unchecked| unchecked.rule.to_string()).collect();
            let sentence = format!(
                "Gets no marks for {}, which the fault in `{blocker}` kept from being checked.",
                rules.join(", ")
            );
            Some((ReasonToLook::LostUntriedMarks, sentence))
        } else {
            let sentence = |rule, message| format!("Breaks `{rule}`, which carries no marks. {message}");
            without_marks.map(|fault| (ReasonToLook::BrokeRuleWithoutMarks, sentence(fault.rule, &fault.message)))
        }
    }
}

/// How many of `programs` got each verdict, as a sentence.
pub(super) fn verdict_counts(programs: &[CheckedProgram]) -> String {
    let [passed, failed, incomplete, unread] = [Verdict::Pass, Verdict::Fail, Verdict::Incomplete, Verdict::Unread]
        .map(|verdict| count_with_verdict(programs, verdict));
    format!("{passed} passed, {failed} failed, {incomplete} incomplete and {unread} unread.")
}

pub(super) fn count_with_verdict(programs: &[CheckedProgram], verdict: Verdict) -> usize {
    programs.iter().filter(|program| program.verdict == verdict).count()
}
