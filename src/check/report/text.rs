//! The reports as text for people. The caller chooses the colours and wraps the lines.

use super::marked::verdict_counts;
use super::{CheckReport, CheckedProgram, Rubric, RuleFault, RuleResult, UnreadReason, Verdict};
use crate::wording::count;

pub(super) const DESIGN_IS_NOT_MARKED: &str = "Design and style are left to a person.";

/// How a piece of a report should stand out from the rest.
#[derive(Clone, Copy)]
pub enum ReportStyle {
    Plain,
    Heading,
    /// The text gives this verdict, and takes its colour.
    Verdict(Verdict),
}

/// One line of a program's report.
pub enum ReportLine {
    /// Running text, which may be wrapped.
    Prose(ReportStyle, String),
    /// A line of a board or of the program's output, which is wrapped only if the terminal is too narrow.
    Verbatim(String),
}

impl ReportLine {
    const BLANK: Self = Self::plain(String::new());

    const fn plain(text: String) -> Self {
        Self::Prose(ReportStyle::Plain, text)
    }

    const fn heading(text: String) -> Self {
        Self::Prose(ReportStyle::Heading, text)
    }

    pub(super) fn text(&self) -> &str {
        match self {
            Self::Prose(_, text) | Self::Verbatim(text) => text,
        }
    }
}

/// The whole report on one program: its findings, and then a line with its verdict.
pub fn full_report(program: &CheckedProgram, rubric: &Rubric) -> Vec<ReportLine> {
    let CheckedProgram { verdict, report, .. } = program;
    let outcome = match verdict {
        Verdict::Pass => format!("every rule was kept, in {}", amount_judged(report)),
        Verdict::Fail => {
            let broken = report.rules.values().filter(|&&result| result == RuleResult::Fail).count();
            let amount =
                if report.has_begun_a_game() { format!(", in {}", amount_judged(report)) } else { String::new() };
            format!("{broken} of {} rules broken{amount}", report.rules.len())
        }
        Verdict::Incomplete => format!("no fault in {}, which is too little for a pass", amount_judged(report)),
        Verdict::Unread => "it could not be checked, which is neither a pass nor a fault".into(),
    };
    let last_line = format!("{}: {}: {outcome}.", verdict.to_string().to_uppercase(), program.label());
    let mut lines = findings(report, rubric);
    if program.mark.is_some() {
        lines.push(ReportLine::plain(format!("Mark: {}. {DESIGN_IS_NOT_MARKED}", program.mark_text())));
    }
    lines.push(ReportLine::Prose(ReportStyle::Verdict(*verdict), last_line));
    lines
}

/// The lines of a table with a row for each program, followed by the number of programs with each verdict.
///
/// `make_legible` replaces the characters that the screen cannot show, which changes the width of a name. `paint` adds
/// the colour.
pub fn class_table(
    programs: &[CheckedProgram],
    rubric: &Rubric,
    make_legible: impl Fn(&str) -> String,
    paint: impl Fn(ReportStyle, &str) -> String,
) -> Vec<String> {
    let names: Vec<_> = programs.iter().map(|program| make_legible(&program.label())).collect();
    let width = names.iter().map(|name| name.chars().count()).fold("Program".len(), usize::max);
    let mut lines = vec![paint(ReportStyle::Heading, &format!("{:<width$}  Verdict      Mark  Findings", "Program"))];
    for (name, CheckedProgram { verdict, mark, report, .. }) in names.iter().zip(programs) {
        let findings = match verdict {
            Verdict::Pass => String::new(),
            Verdict::Fail => report.rules_with(RuleResult::Fail),
            Verdict::Incomplete => format!("not checked: {}", report.rules_with(RuleResult::NotChecked)),
            Verdict::Unread => report.headline(),
        };
        let verdict = paint(ReportStyle::Verdict(*verdict), &format!("{verdict:<10}"));
        lines.push(format!(
            "{name:<width$}  {verdict}  {:>5}  {findings}",
            mark.map_or(String::new(), |mark| mark.to_string())
        ));
    }
    lines.push(format!("\n{}", verdict_counts(programs)));
    lines.push(format!("Marks are out of {}: {rubric}.", rubric.total()));
    lines.push(DESIGN_IS_NOT_MARKED.into());
    lines
}

/// How much play was judged, as in `48 whole games and 1056 rounds`.
pub(super) fn amount_judged(report: &CheckReport) -> String {
    let games = count(report.games as u64, "whole game");
    match (report.rounds, report.decks) {
        (Some(rounds), _) => format!("{games} and {}", count(rounds as u64, "round")),
        (None, Some(decks)) => format!("{games} with {}", count(decks as u64, "different deck")),
        (None, None) => games,
    }
}

/// The lines of a report without its verdict: the faults, why it is unread, the notes and the rules' results. Each part
/// ends with a blank line.
pub(super) fn findings(report: &CheckReport, rubric: &Rubric) -> Vec<ReportLine> {
    let mut lines: Vec<_> = report.faults.iter().flat_map(fault_lines).collect();
    if let Some(reason) = &report.unread {
        lines.extend(unread_lines(reason));
    }
    lines.extend(list_lines("Notes, which are no faults:", &report.notes));
    if report.has_evidence() {
        lines.extend(rule_lines(report, rubric));
    }
    lines
}

/// A line for each rule with its result, and with the reason if it was not checked.
fn rule_lines(report: &CheckReport, rubric: &Rubric) -> Vec<ReportLine> {
    let mut lines = vec![ReportLine::heading("Rules:".into())];
    for (rule, result) in &report.rules {
        let unchecked = report.not_checked.iter().find(|unchecked| unchecked.rule == *rule);
        let reason = unchecked.map_or(String::new(), |unchecked| format!(". {}", unchecked.reason));
        let marks = rubric.describe_earned(*rule, report).map_or(String::new(), |marks| format!(" ({marks})"));
        lines.push(ReportLine::plain(format!("  - {rule}: {result}{marks}{reason}")));
    }
    lines.push(ReportLine::BLANK);
    lines
}

/// The part of a report that describes one fault.
pub(super) fn fault_lines(fault: &RuleFault) -> Vec<ReportLine> {
    let heading = match fault.frequency() {
        Some(frequency) => format!("Fault: {}, in {frequency}", fault.rule),
        None => format!("Fault: {}", fault.rule),
    };
    let mut lines = vec![ReportLine::heading(heading), ReportLine::plain(format!("  The rule: {}", fault.requirement))];
    lines.extend(example_lines(&fault.example));
    lines.push(ReportLine::plain(format!("  {}", fault.message)));
    if let Some(cause) = &fault.cause {
        lines.push(ReportLine::plain(format!("  The likely cause: {cause}")));
    }
    lines.push(ReportLine::BLANK);
    lines
}

/// The part of a report that says why the program could not be followed, and what to try.
pub(super) fn unread_lines(reason: &UnreadReason) -> Vec<ReportLine> {
    let mut lines = vec![ReportLine::heading(format!("Not checked: {}", reason.message))];
    lines.extend(example_lines(&reason.text));
    lines.push(ReportLine::plain(format!("  {}", reason.advice)));
    lines.push(ReportLine::BLANK);
    lines
}

/// A heading with a bulleted list under it, or no lines if there are no `items`.
fn list_lines(heading: &str, items: &[String]) -> Vec<ReportLine> {
    if items.is_empty() {
        return Vec::new();
    }
    let mut lines = vec![ReportLine::heading(heading.into())];
    lines.extend(items.iter().map(|item| ReportLine::plain(format!("  - {item}"))));
    lines.push(ReportLine::BLANK);
    lines
}

/// An example, indented and between blank lines, or no lines if the example is empty.
fn example_lines(example: &[String]) -> Vec<ReportLine> {
    if example.is_empty() {
        return Vec::new();
    }
    let mut lines = vec![ReportLine::BLANK];
    lines.extend(example.iter().map(|line| ReportLine::Verbatim(format!("    {line}"))));
    lines.push(ReportLine::BLANK);
    lines
}
