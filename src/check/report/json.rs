//! The reports as JSON, for `--json`.

use super::CheckedProgram;

/// A JSON object that lists every program with its report, and the files of a class that belong to nobody.
pub fn render(programs: &[CheckedProgram], stray_files: &[String]) -> serde_json::Value {
    serde_json::json!({ "programs": programs, "stray_files": stray_files })
}
