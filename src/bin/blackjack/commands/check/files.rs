//! `--csv` and `--junit`.

use std::fs::{self, OpenOptions};
use std::io;
use std::path::Path;

use anyhow::{Context, Result};
use blackjack::check::Verdict;
use blackjack::text::escape;
use blackjack::wording::GameName;
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::Checked;
use crate::terminal::check::{findings, headline, rules_broken};
use crate::text::as_cell;

pub struct Files<'a> {
    csv: Option<&'a Path>,
    junit: Option<&'a Path>,
}

impl<'a> Files<'a> {
    /// Finds out before a long run whether they can be written, and leaves what they hold.
    pub fn reserve(csv: Option<&'a Path>, junit: Option<&'a Path>) -> Result<Self> {
        for path in csv.into_iter().chain(junit) {
            OpenOptions::new().append(true).create(true).open(path).with_context(|| cannot_write(path))?;
        }
        Ok(Self { csv, junit })
    }

    pub fn write(&self, game: GameName, programs: &[Checked]) -> Result<()> {
        let write = |path: &Path, contents| fs::write(path, contents).with_context(|| cannot_write(path));
        let csv = self.csv.map_or(Ok(()), |path| write(path, csv(programs)?));
        let junit = self.junit.map_or(Ok(()), |path| write(path, junit(game, programs)?));
        csv.and(junit)
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn csv(programs: &[Checked]) -> Result<Vec<u8>> {
    let mut rows = csv::Writer::from_writer(Vec::new());
    rows.write_record(["name", "verdict", "games", "rules", "message"])?;
    for Checked { name, verdict, report } in programs {
        rows.write_record([
            as_name(name),
            verdict.to_string(),
            report.games.to_string(),
            rules_broken(report),
            as_cell(&headline(report)),
        ])?;
    }
    Ok(rows.into_inner()?)
}

/// A spreadsheet would also take a student's number for a number, and drop its zeros.
fn as_name(name: &str) -> String {
    if name.starts_with('0') && name.parse::<f64>().is_ok() { format!("'{name}") } else { as_cell(name) }
}

/// A fault is a `failure`, and a program that was not followed an `error`.
fn junit(game: GameName, programs: &[Checked]) -> io::Result<Vec<u8>> {
    let with = |verdict| programs.iter().filter(|program| program.verdict == verdict).count().to_string();
    let name = format!("blackjack check {game}");
    let totals = [
        ("name", name.clone()),
        ("tests", programs.len().to_string()),
        ("failures", with(Verdict::Fail)),
        ("errors", with(Verdict::Unread)),
    ];
    let totals = totals.iter().map(|(key, value)| (*key, value.as_str()));
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element("testsuites").with_attributes(totals.clone()).write_inner_content(|xml| {
        let suite = xml.create_element("testsuite").with_attributes(totals);
        suite
            .write_inner_content(|xml| programs.iter().try_for_each(|program| test_case(xml, &name, program)))
            .map(drop)
    })?;
    Ok([xml.into_inner(), b"\n".into()].concat())
}

fn test_case(xml: &mut Writer<Vec<u8>>, suite: &str, Checked { name, verdict, report }: &Checked) -> io::Result<()> {
    // XML cannot hold control characters at all, however they are escaped.
    let lines: Vec<_> = findings(report).iter().map(|line| escape(line.text())).collect();
    let (message, rules) = (escape(&headline(report)), rules_broken(report));
    let case = xml.create_element("testcase").with_attributes([("name", escape(name).as_str()), ("classname", suite)]);
    case.write_inner_content(|xml| {
        let element = match verdict {
            Verdict::Pass => xml.create_element("system-out"),
            Verdict::Fail => {
                xml.create_element("failure").with_attributes([("message", message.as_str()), ("type", &rules)])
            }
            Verdict::Unread => {
                xml.create_element("error").with_attributes([("message", message.as_str()), ("type", "unread")])
            }
        };
        element.write_text_content(BytesText::new(&lines.join("\n"))).map(drop)
    })
    .map(drop)
}
