//! The page for one student, which names nobody else.

use maud::{Markup, html};

use super::pictures::draw;
use super::{badge, page, sentence};
use crate::check::report::text::{DESIGN_IS_NOT_MARKED, amount_judged};
use crate::check::report::{CheckedProgram, Rubric, RuleFault};
use crate::wording::{GameName, capitalized};

/// The contents of a student's feedback page.
pub fn feedback_page(game: GameName, program: &CheckedProgram, rubric: &Rubric) -> String {
    let report = &program.report;
    let title = format!("{}: {}", capitalized(game), program.label());
    let body = html! {
        h1 { (title) }
        p.mark { "Mark: " (program.mark_text()) }
        p {
            @if program.mark.is_none() { "The checker could not mark this program, so a person will. That costs no marks. " }
            @if report.games > 0 { "The checker played " (amount_judged(report)) ". " }
            (DESIGN_IS_NOT_MARKED)
        }
        @if let Some(unread) = &report.unread {
            section {
                h2 { "Why it was not checked" }
                p { (sentence(&unread.message)) " " (sentence(&unread.advice)) }
                (printed_lines(&unread.text))
            }
        }
        (rule_table(program, rubric))
        @for fault in &report.faults { (fault_section(fault)) }
        @if !report.notes.is_empty() {
            h2 { "Notes, which cost no marks" }
            ul { @for note in &report.notes { li { (sentence(note)) } } }
        }
    };
    page(&title, &body)
}

fn rule_table(program: &CheckedProgram, rubric: &Rubric) -> Markup {
    let report = &program.report;
    html! {
        table #rules {
            thead { tr { th { "Rule" } th { "Result" } th.number { "Marks" } } }
            tbody {
                @for (&rule, result) in &report.rules {
                    tr {
                        td {
                            b { code { (rule) } } " " (rule.description())
                            @for unchecked in report.not_checked.iter().filter(|unchecked| unchecked.rule == rule) {
                                br; small { (sentence(&unchecked.reason)) }
                            }
                        }
                        td { (badge(result)) }
                        td.number { (rubric.describe_earned(rule, report).unwrap_or_default()) }
                    }
                }
            }
        }
    }
}

fn fault_section(fault: &RuleFault) -> Markup {
    html! {
        section {
            h2 { "Fault in " code { (fault.rule) } @if let Some(frequency) = fault.frequency() { ", in " (frequency) } }
            p { b { "The rule: " } (sentence(&fault.requirement)) }
            p { b { "What happened: " } (sentence(&fault.message)) }
            @if let Some(cause) = &fault.cause { p { b { "The likely cause: " } (sentence(cause)) } }
            @match &fault.picture {
                Some(picture) => (draw(picture)),
                None => (printed_lines(&fault.example)),
            }
        }
    }
}

fn printed_lines(lines: &[String]) -> Markup {
    html! { @if !lines.is_empty() { pre tabindex="0" { (lines.join("\n")) } } }
}
