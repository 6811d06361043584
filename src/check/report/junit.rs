//! The reports as JUnit XML, for `--junit`.

use std::io;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::marked::count_with_verdict;
use super::text::findings;
use super::{CheckedProgram, Rubric, RuleResult, Verdict};
use crate::text::escape;
use crate::wording::GameName;

/// The contents of a JUnit XML file with one test suite, in which each program is a test case.
pub fn render(game: GameName, programs: &[CheckedProgram], rubric: &Rubric) -> io::Result<Vec<u8>> {
    let suite_name = format!("blackjack check {game}");
    let tests = programs.len().to_string();
    let failures = count_with_verdict(programs, Verdict::Fail).to_string();
    let errors = count_with_verdict(programs, Verdict::Unread) + count_with_verdict(programs, Verdict::Incomplete);
    let errors = errors.to_string();
    let totals = [("name", suite_name.as_str()), ("tests", &tests), ("failures", &failures), ("errors", &errors)];

    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element("testsuites").with_attributes(totals).write_inner_content(|xml| {
        xml.create_element("testsuite").with_attributes(totals).write_inner_content(|xml| {
            for program in programs {
                write_test_case(xml, &suite_name, program, rubric)?;
            }
            Ok(())
        })?;
        Ok(())
    })?;
    let mut contents = xml.into_inner();
    contents.push(b'\n');
    Ok(contents)
}

/// Writes the `testcase` element of one program. Its findings go in a `failure` if it failed, in `system-out` if it
/// passed, and otherwise in an `error`.
fn write_test_case(
    xml: &mut Writer<Vec<u8>>,
    suite_name: &str,
    program: &CheckedProgram,
    rubric: &Rubric,
) -> io::Result<()> {
    // XML cannot hold control characters at all, so `escape` spells them out.
    let name = program.label();
    let message = escape(&program.report.headline());
    let lines: Vec<_> = findings(&program.report, rubric).iter().map(|line| escape(line.text())).collect();
    let broken_rules = program.report.rules_with(RuleResult::Fail);

    let verdict = program.verdict.to_string();

    let test_case =
        xml.create_element("testcase").with_attributes([("name", name.as_str()), ("classname", suite_name)]);
    test_case.write_inner_content(|xml| {
        let element = match program.verdict {
            Verdict::Pass => xml.create_element("system-out"),
            Verdict::Fail => {
                xml.create_element("failure").with_attributes([("message", message.as_str()), ("type", &broken_rules)])
            }
            Verdict::Incomplete | Verdict::Unread => {
                xml.create_element("error").with_attributes([("message", message.as_str()), ("type", &verdict)])
            }
        };
        element.write_text_content(BytesText::new(&lines.join("\n")))?;
        Ok(())
    })?;
    Ok(())
}
