//! The reports as CSV files, for `--csv` and for the `marks.csv` of `--out`.

use std::io;

use super::html::{FEEDBACK_FOLDER, page_names};
use super::{CheckedProgram, Marks, Rubric, RuleResult};
use crate::text::output::safe_csv_cell;

/// A spreadsheet keeps only this many digits of a number.
const MAX_DIGITS: usize = 15;

/// The contents of the file of `--csv`, with a row for each program.
pub fn verdicts(programs: &[CheckedProgram]) -> io::Result<Vec<u8>> {
    let header = ["name", "verdict", "games", "rules", "message", "id", "mark", "out_of"];
    let row = |CheckedProgram { student, verdict, mark, out_of, report, .. }: &CheckedProgram| {
        vec![
            text_cell(&student.name),
            verdict.to_string(),
            report.games.to_string(),
            report.rules_with(RuleResult::Fail),
            safe_csv_cell(&report.headline()),
            text_cell(student.id.as_deref().unwrap_or_default()),
            marks_cell(*mark),
            out_of.to_string(),
        ]
    };
    file_with(header.map(String::from).into(), programs.iter().map(row))
}

/// The contents of `marks.csv`, with a row for each student and a column for each rule that carries marks.
pub fn marks(programs: &[CheckedProgram], rubric: &Rubric) -> io::Result<Vec<u8>> {
    let mut header = Vec::from(["name", "id", "email", "mark", "out_of", "verdict", "late"].map(String::from));
    header.extend(rubric.parts().map(|(rule, _)| rule.to_string()));
    header.extend(["broken_rules", "needs_a_look", "feedback"].map(String::from));
    let row = |(program, page): (&CheckedProgram, String)| {
        let CheckedProgram { student, report, .. } = program;
        let mut row = Vec::from(
            [Some(&student.name), student.id.as_ref(), student.email.as_ref()]
                .map(|text| text_cell(text.map_or("", |text| text))),
        );
        row.extend([marks_cell(program.mark), program.out_of.to_string(), program.verdict.to_string()]);
        row.push(if program.is_late { "late" } else { "" }.into());
        row.extend(rubric.parts().map(|(rule, _)| marks_cell(rubric.earned(rule, report))));
        row.push(report.rules_with(RuleResult::Fail));
        row.push(program.reason_to_look(rubric).map_or(String::new(), |(_, sentence)| safe_csv_cell(&sentence)));
        row.push(format!("{FEEDBACK_FOLDER}/{page}"));
        row
    };
    file_with(header, programs.iter().zip(page_names(programs)).map(row))
}

fn file_with(header: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> io::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in [header].into_iter().chain(rows) {
        writer.write_record(row)?;
    }
    let contents = writer.into_inner().map_err(|error| error.into_error())?;
    // Without a byte-order mark, Excel takes the file to be in the computer's own code page.
    Ok(if contents.is_ascii() { contents } else { ["\u{feff}".as_bytes(), &contents].concat() })
}

fn marks_cell(marks: Option<Marks>) -> String {
    marks.map_or(String::new(), |marks| marks.to_string())
}

/// A name or an ID as a CSV cell. One that a spreadsheet would turn into another number, such as `007` or `12e3`, gets
/// a `'` before it.
fn text_cell(text: &str) -> String {
    let is_number = text.starts_with(|c: char| c.is_ascii_digit()) && text.parse::<f64>().is_ok();
    let would_change = text.starts_with('0') || text.len() > MAX_DIGITS || text.contains(['e', 'E']);
    if is_number && would_change { format!("'{text}") } else { safe_csv_cell(text) }
}
