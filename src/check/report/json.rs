//! The reports as JSON, for `--json`.

use super::CheckedProgram;

/// A JSON object whose one field, `programs`, lists every program with its report.
pub fn render(programs: &[CheckedProgram]) -> serde_json::Value {
    serde_json::json!({ "programs": programs })
}
