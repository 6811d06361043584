//! The marker's page: the whole class at a glance.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::{FEEDBACK_FOLDER, badge, page, page_names, sentence};
use crate::check::report::marked::verdict_counts;
use crate::check::report::text::DESIGN_IS_NOT_MARKED;
use crate::check::report::{CheckedProgram, Rubric, RuleResult};
use crate::check::text::without_repeats;
use crate::text::escape;
use crate::wording::{GameName, capitalized, count};

const MAX_BARS: f64 = 20.0;
const MAX_COMMON_FAULTS: usize = 10;

/// The contents of `index.html`.
pub fn class_page(game: GameName, programs: &[CheckedProgram], rubric: &Rubric, stray_files: &[String]) -> String {
    let title = format!("{}: {}", capitalized(game), count(programs.len() as u64, "student"));
    let link = |(program, page): (&CheckedProgram, String)| html! { a href={ (FEEDBACK_FOLDER) "/" (page) } { (program.label()) } };
    let links: Vec<_> = programs.iter().zip(page_names(programs)).map(link).collect();
    let body = html! {
        h1 { (title) }
        p { (verdict_counts(programs)) " The marks are also in " a href="marks.csv" { "marks.csv" } ". " (DESIGN_IS_NOT_MARKED) }
        (who_needs_a_look(programs, &links, rubric))
        @if !stray_files.is_empty() {
            h2 { "Files that belong to nobody" }
            ul { @for file in stray_files { li { code { (escape(file)) } } } }
        }
        (spread_of_marks(programs, rubric))
        (commonest_faults(programs))
        (all_students(programs, &links, rubric))
    };
    page(&title, &body)
}

fn who_needs_a_look(programs: &[CheckedProgram], links: &[Markup], rubric: &Rubric) -> Markup {
    let mut rows: Vec<_> = programs
        .iter()
        .zip(links)
        .filter_map(|(program, link)| Some((program.reason_to_look(rubric)?, link)))
        .collect();
    rows.sort_by_key(|((reason, _), _)| *reason);
    html! {
        h2 { "Who needs a look" }
        @if rows.is_empty() { p { "Nobody: every mark rests on rules that were checked." } } @else {
            table #look {
                thead { tr { th { "Student" } th { "Why" } } }
                tbody { @for ((_, why), link) in rows { tr { td { (link) } td { (sentence(&why)) } } } }
            }
        }
    }
}

fn spread_of_marks(programs: &[CheckedProgram], rubric: &Rubric) -> Markup {
    let mut marks: Vec<_> = programs.iter().filter_map(|program| Some(program.mark?.0)).collect();
    marks.sort_by(f64::total_cmp);
    if marks.is_empty() {
        return html! {};
    }
    let mean = marks.iter().sum::<f64>() / marks.len() as f64;
    let median = f64::midpoint(marks[(marks.len() - 1) / 2], marks[marks.len() / 2]);
    let bar_width = (rubric.total().0 / MAX_BARS).ceil();
    let bar_of = |mark: f64| (mark / bar_width) as usize;
    let counts: Vec<_> =
        (0..=bar_of(rubric.total().0)).map(|bar| marks.iter().filter(|&&mark| bar_of(mark) == bar).count()).collect();
    let highest = counts.iter().copied().max().unwrap_or(1);
    html! {
        h2 { "The spread of marks" }
        p { (count(marks.len() as u64, "mark")) ", out of " (rubric.total()) (format!(". The mean is {mean:.1}, and the median {median:.1}.")) }
        ol.spread {
            @for (bar, &students) in counts.iter().enumerate() {
                @let lowest_mark = bar as f64 * bar_width;
                li aria-label=(format!("Mark {lowest_mark}: {}", count(students as u64, "student"))) {
                    @if students > 0 { (students) }
                    span.bar style=(format!("height: {:.1}rem", 6.0 * students as f64 / highest as f64)) {}
                    b { (lowest_mark) }
                }
            }
        }
    }
}

/// The faults that most students have. Faults are the same if they have the same cause, or else the same requirement.
fn commonest_faults(programs: &[CheckedProgram]) -> Markup {
    let mut students_by_fault = BTreeMap::<_, usize>::new();
    for program in programs {
        let faults = program
            .report
            .faults
            .iter()
            .map(|fault| (fault.rule, fault.cause.as_ref().unwrap_or(&fault.requirement), fault.cause.is_some()));
        for fault in without_repeats(faults) {
            *students_by_fault.entry(fault).or_default() += 1;
        }
    }
    let mut rows = Vec::from_iter(students_by_fault);
    rows.sort_by_key(|&(_, students)| std::cmp::Reverse(students));
    html! {
        @if !rows.is_empty() {
            h2 { "The commonest faults" }
            table #faults {
                thead { tr { th.number { "Students" } th { "Rule" } th { "Fault" } } }
                tbody {
                    @for ((rule, text, is_cause), students) in rows.into_iter().take(MAX_COMMON_FAULTS) {
                        tr { td.number { (students) } td { code { (rule) } } td { @if !is_cause { "This rule is broken: " } (sentence(text)) } }
                    }
                }
            }
        }
    }
}

fn all_students(programs: &[CheckedProgram], links: &[Markup], rubric: &Rubric) -> Markup {
    html! {
        h2 { "All students" }
        p { "The marks for each rule: " (rubric) "." }
        table #students {
            thead { tr { th { "Student" } th.number { "Mark" } th { "Verdict" } th { "Broken rules" } } }
            tbody {
                @for (program, link) in programs.iter().zip(links) {
                    tr {
                        td { (link) @if program.is_late { " (late)" } }
                        td.number { @if let Some(mark) = program.mark { (mark) } }
                        td { (badge(program.verdict)) }
                        td { (program.report.rules_with(RuleResult::Fail).replace(' ', ", ")) }
                    }
                }
            }
        }
    }
}
