//! The reports as a CSV file, for `--csv`.

use std::io;

use super::CheckedProgram;

/// The contents of a CSV file with a header, and then a row for each program.
pub fn render(programs: &[CheckedProgram]) -> io::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(["name", "verdict", "games", "rules", "message"])?;
    for CheckedProgram { name, verdict, report } in programs {
        writer.write_record([
            name_cell(name),
            verdict.to_string(),
            report.games.to_string(),
            report.broken_rules(),
            text_cell(&report.headline()),
        ])?;
    }
    writer.into_inner().map_err(|error| error.into_error())
}

/// A program's name as a CSV cell. A student number such as `007` gets a `'` before it, or a spreadsheet would drop the
/// zeros.
fn name_cell(name: &str) -> String {
    let is_number_with_leading_zero = name.starts_with('0') && name.parse::<f64>().is_ok();
    if is_number_with_leading_zero { format!("'{name}") } else { text_cell(name) }
}

/// `text` as a CSV cell that a spreadsheet will not run as a formula. Direction marks, and every control character but
/// the line end, are escaped.
fn text_cell(text: &str) -> String {
    let mut cell = String::new();
    if text.trim_start().starts_with(['=', '+', '-', '@']) {
        cell.push('\'');
    }
    for c in text.chars() {
        let is_direction_mark = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if is_direction_mark || (c.is_control() && c != '\n') {
            cell.extend(c.escape_default());
        } else {
            cell.push(c);
        }
    }
    cell
}
