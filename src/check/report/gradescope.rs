//! One program's report as Gradescope's `results.json`, for `--gradescope`.

use serde_json::{Value, json};

use super::text::{DESIGN_IS_NOT_MARKED, fault_lines, unread_lines};
use super::{CheckedProgram, Rubric, RuleResult};

/// The results, with a test for each rule. What has no mark yet has no `score`, so that it is not taken for a 0.
pub fn render(program: &CheckedProgram, rubric: &Rubric) -> Value {
    let report = &program.report;
    let mut tests = Vec::new();
    for (&rule, &result) in &report.rules {
        let faults = report.faults.iter().filter(|fault| fault.rule == rule).flat_map(fault_lines);
        let reasons = report.not_checked.iter().filter(|unchecked| unchecked.rule == rule);
        let lines =
            faults.map(|line| line.text().to_owned()).chain(reasons.map(|why| format!("Not checked. {}", why.reason)));
        let output = lines.collect::<Vec<_>>().join("\n");
        let mut test = json!({"name": rule, "output": output, "output_format": "text", "visibility": "visible"});
        if let Some(earned) = rubric.earned(rule, report) {
            test["score"] = json!(earned);
            test["max_score"] = rubric.marks_for(rule).map_or(json!(0), |marks| json!(marks));
            test["status"] = json!(if result == RuleResult::Pass { "passed" } else { "failed" });
        }
        tests.push(test);
    }
    let mut lines = vec![match program.mark {
        Some(_) => format!("Mark: {}. {DESIGN_IS_NOT_MARKED}", program.mark_text()),
        None => "This program has no mark yet, through no fault of its own. Ask a teacher to look at it.".into(),
    }];
    lines.extend(report.unread.iter().flat_map(unread_lines).map(|line| line.text().to_owned()));
    lines.extend(report.notes.iter().cloned());
    let mut results = json!({"output": lines.join("\n"), "output_format": "text", "tests": tests});
    if let Some(mark) = program.mark {
        results["score"] = json!(mark);
    }
    results
}
