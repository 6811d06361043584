//! The lessons and solitaire's strategy summary, as lines of text for a terminal.

use blackjack::learning::lessons::summary::{self, SummaryRow};
use blackjack::learning::lessons::{self, Lesson};
use blackjack::wording::{GameName, capitalized};

use super::look::{Look, STRONG};

/// The width of the first column in the table of worths, which names the kind of hand.
const HEADING_WIDTH: usize = 15;
/// The width of every other column in the table of worths.
const CASE_WIDTH: usize = 7;

/// The lines that list the lessons of both games, with the commands that start them.
pub fn contents(look: Look, done: &[Lesson]) -> Vec<String> {
    let mut lines = Vec::new();
    for game in GameName::ALL {
        lines.push(look.paint(STRONG, capitalized(game.to_string())));
        lines.push(lessons::introduction(game));
        for lesson in Lesson::of_game(game) {
            let mark = if done.contains(&lesson) { " (done)" } else { "" };
            lines.push(format!("{lesson:>4}  {}{mark}", lesson.title()));
        }
        lines.push(format!("Start with: {}", look.paint(STRONG, format!("blackjack learn {}", Lesson::first(game)))));
        lines.push(String::new());
    }
    lines.push("The whole card: blackjack learn --card, or blackjack learn table --card".into());
    lines
}

/// The lines of solitaire's whole strategy summary: the table of worths, and then the numbered steps for using it.
pub fn solitaire_summary(look: Look) -> Vec<String> {
    let mut lines = table_of_worths(look, &summary::rows());
    lines.push(String::new());
    for (number, step) in (1..).zip(summary::steps()) {
        lines.push(format!("{number}. {step}"));
    }
    lines
}

/// The lines of one lesson: its heading, its idea, its part of the summary, an example, and the cost of ignoring it.
pub fn lesson_lines(look: Look, lesson: Lesson) -> Vec<String> {
    let mut lines = vec![look.paint(STRONG, lesson.heading()), lesson.idea().into(), String::new()];
    let rows = lesson.summary_rows();
    if !rows.is_empty() {
        lines.extend(table_of_worths(look, &rows));
        lines.push(String::new());
    }
    if let Some(rule) = lesson.summary_rule() {
        lines.push(look.paint(STRONG, rule));
        lines.push(String::new());
    }
    lines.push(lesson.example());
    lines.push(lesson.cost_of_ignoring());
    lines
}

/// Lays out rows of the summary as text. A row with one case takes one line. Any other row has its cases on one line,
/// and their worths on the line below.
fn table_of_worths(look: Look, rows: &[SummaryRow]) -> Vec<String> {
    let mut lines = Vec::new();
    for row in rows {
        if let [(case, worth)] = &row.worths[..] {
            lines.push(format!("{:<HEADING_WIDTH$}{case}: worth {}", row.heading, look.paint(STRONG, worth)));
        } else {
            let cases: String = row.worths.iter().map(|(case, _)| format!("{case:<CASE_WIDTH$}")).collect();
            let worths: String = row.worths.iter().map(|(_, worth)| format!("{worth:<CASE_WIDTH$}")).collect();
            lines.push(format!("{:<HEADING_WIDTH$}{cases}", row.heading));
            lines.push(format!("{:<HEADING_WIDTH$}{}", "  worth", look.paint(STRONG, worths.trim_end())));
        }
    }
    lines
}
