//! Printing the reports of `check`, in the terminal's colours and width.

use std::io;

use anstyle::Style;
use blackjack::check::report::text::{ReportLine, ReportStyle, class_table, full_report};
use blackjack::check::report::{CheckedProgram, Rubric, Verdict};

use super::console::Console;
use super::look::{BAD, GOOD, NOTE, PLAIN, STRONG};

/// Prints the whole report if there is one program, and otherwise a table with a row for each program.
pub fn print_reports(console: &mut Console, programs: &[CheckedProgram], rubric: &Rubric) -> io::Result<()> {
    let look = console.look;
    let [program] = programs else {
        let paint = |style, text: &str| look.paint(terminal_style(style), text);
        return console.print_lines(class_table(programs, rubric, |name| look.escape_unsupported(name), paint));
    };
    for line in full_report(program, rubric) {
        match line {
            ReportLine::Prose(style, text) => console.print_paragraph(terminal_style(style), &text)?,
            ReportLine::Verbatim(text) => console.print_line(look.simplify_drawing(&text))?,
        }
    }
    Ok(())
}

/// The colour or weight in which the terminal shows text with this report style.
const fn terminal_style(style: ReportStyle) -> Style {
    match style {
        ReportStyle::Plain => PLAIN,
        ReportStyle::Heading => STRONG,
        ReportStyle::Verdict(Verdict::Pass) => GOOD,
        ReportStyle::Verdict(Verdict::Fail) => BAD,
        ReportStyle::Verdict(Verdict::Incomplete | Verdict::Unread) => NOTE,
    }
}
