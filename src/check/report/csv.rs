//! The reports as a CSV file, for `--csv`.

use std::io;

use super::{CheckedProgram, RuleResult};
use crate::text::output::safe_csv_cell;

/// The contents of a CSV file with a header, and then a row for each program.
pub fn render(programs: &[CheckedProgram]) -> io::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(["name", "verdict", "games", "rules", "message"])?;
    for CheckedProgram { name, verdict, report } in programs {
        writer.write_record([
            name_cell(name),
            verdict.to_string(),
            report.games.to_string(),
            report.rules_with(RuleResult::Fail),
            safe_csv_cell(&report.headline()),
        ])?;
    }
    let rows = writer.into_inner().map_err(|error| error.into_error())?;
    // Without a byte-order mark, Excel takes the file to be in the computer's own code page.
    Ok(if rows.is_ascii() { rows } else { ["\u{feff}".as_bytes(), &rows].concat() })
}

/// A program's name as a CSV cell. A student number such as `007` gets a `'` before it, or a spreadsheet would drop the
/// zeros.
fn name_cell(name: &str) -> String {
    let is_number_with_leading_zero = name.starts_with('0') && name.parse::<f64>().is_ok();
    if is_number_with_leading_zero { format!("'{name}") } else { safe_csv_cell(name) }
}
