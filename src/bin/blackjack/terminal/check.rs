//! The reports of `check`, as text.

use std::io;

use anstyle::Style;
use blackjack::check::{Checked, Fault, Report, Unread, Verdict};
use blackjack::text::escape;
use blackjack::wording::count;

use super::console::Console;
use super::look::{BAD, GOOD, NOTE, PLAIN, STRONG};

pub enum Line {
    Heading(String),
    Prose(String),
    /// Its lines are kept as they are, where the terminal has room.
    Picture(String),
}

impl Line {
    pub fn text(&self) -> &str {
        let (Self::Heading(text) | Self::Prose(text) | Self::Picture(text)) = self;
        text
    }
}

const BLANK: Line = Line::Prose(String::new());

pub fn show_report(console: &mut Console, Checked { name, verdict, report }: &Checked) -> io::Result<()> {
    for line in findings(report) {
        match line {
            Line::Heading(text) => console.explain(STRONG, &text)?,
            Line::Prose(text) => console.explain(PLAIN, &text)?,
            Line::Picture(text) => console.say(console.look.picture(&text))?,
        }
    }
    let outcome = match verdict {
        Verdict::Pass => format!("no fault in {}", extent(report)),
        Verdict::Fail => {
            format!("{} of fault, with {} judged", count(report.faults.len() as u64, "kind"), extent(report))
        }
        Verdict::Unread => "it could not be followed, which is neither a pass nor a fault".into(),
    };
    console.explain(style(*verdict), &format!("{}: {}: {outcome}.", verdict.to_string().to_uppercase(), escape(name)))
}

pub fn show_class(console: &mut Console, programs: &[Checked]) -> io::Result<()> {
    let names: Vec<_> = programs.iter().map(|program| console.look.legible(&escape(&program.name))).collect();
    let width = names.iter().map(|name| name.chars().count()).fold("Program".len(), usize::max);
    console.say(console.look.paint(STRONG, format!("{:<width$}  Verdict  Games  Findings", "Program")))?;
    for (name, Checked { verdict, report, .. }) in names.iter().zip(programs) {
        let findings = match verdict {
            Verdict::Pass if report.unseen.is_empty() => String::new(),
            Verdict::Pass => format!("{} never seen", count(report.unseen.len() as u64, "case")),
            Verdict::Fail => rules_broken(report),
            Verdict::Unread => headline(report),
        };
        console.say(format!(
            "{name:<width$}  {}  {:>5}  {findings}",
            console.look.paint(style(*verdict), format!("{verdict:<7}")),
            report.games
        ))?;
    }
    let with = |verdict| programs.iter().filter(|program| program.verdict == verdict).count();
    console.say(format!(
        "\n{} passed, {} failed and {} unread.",
        with(Verdict::Pass),
        with(Verdict::Fail),
        with(Verdict::Unread)
    ))?;
    console.say("For a program's whole report, give --each only its folder.")
}

const fn style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Pass => GOOD,
        Verdict::Fail => BAD,
        Verdict::Unread => NOTE,
    }
}

fn extent(report: &Report) -> String {
    let games = count(report.games as u64, "whole game");
    report.rounds.map_or(games.clone(), |rounds| format!("{games} and {}", count(rounds as u64, "round")))
}

/// Their names, once each.
pub fn rules_broken(report: &Report) -> String {
    let mut rules: Vec<_> = report.faults.iter().map(|fault| fault.rule.to_string()).collect();
    rules.dedup();
    rules.join(" ")
}

/// Every fault's message, or else why the program is unread.
pub fn headline(report: &Report) -> String {
    let messages = report.faults.iter().flat_map(|fault| [Some(&fault.message), fault.cause.as_ref()]).flatten();
    let unread = report.unread.as_ref().filter(|_| report.faults.is_empty()).map(|unread| &unread.message);
    messages.chain(unread).cloned().collect::<Vec<_>>().join(" ")
}

/// All of a report but its verdict. Each part ends with a blank line.
pub fn findings(report: &Report) -> Vec<Line> {
    let list = |heading: &str, items: &[String]| {
        let lines = items.iter().map(|item| Line::Prose(format!("  - {item}")));
        if items.is_empty() {
            Vec::new()
        } else {
            [Line::Heading(heading.into())].into_iter().chain(lines).chain([BLANK]).collect()
        }
    };
    let mut lines: Vec<_> = report.faults.iter().flat_map(fault).chain(report.unread.iter().flat_map(unread)).collect();
    lines.extend(list("Notes, which are no faults:", &report.notes));
    lines.extend(list("Never seen, and so not checked:", &report.unseen));
    lines
}

fn fault(fault: &Fault) -> Vec<Line> {
    let frequency = fault.frequency().map(|frequency| format!(", in {frequency}")).unwrap_or_default();
    let mut lines = vec![
        Line::Heading(format!("Fault: {}{frequency}", fault.rule)),
        Line::Prose(format!("  The rule: {}", fault.demand)),
    ];
    lines.extend(picture(&fault.example));
    lines.push(Line::Prose(format!("  {}", fault.message)));
    lines.extend(fault.cause.iter().map(|cause| Line::Prose(format!("  This would explain every game: {cause}"))));
    lines.push(BLANK);
    lines
}

fn unread(unread: &Unread) -> Vec<Line> {
    let mut lines = vec![Line::Heading(format!("Not followed: {}", unread.message))];
    lines.extend(picture(&unread.text));
    lines.extend([Line::Prose(format!("  {}", unread.advice)), BLANK]);
    lines
}

fn picture(lines: &[String]) -> Vec<Line> {
    let indented = lines.iter().map(|line| Line::Picture(format!("    {line}")));
    if lines.is_empty() { Vec::new() } else { [BLANK].into_iter().chain(indented).chain([BLANK]).collect() }
}
