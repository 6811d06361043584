//! Practice for a program: a line for each exercise, and one for each answer.

use anyhow::Result;
use blackjack::learning::practice::{Exercise, Source};
use serde_json::json;

use super::drilled::{Drilled, Marked};
use super::sitting::Sitting;
use crate::commands::print_json;
use crate::input::Lines;

pub fn serve<P: Drilled>(mut sitting: Sitting) -> Result<()> {
    let mut lines = Lines::default();
    loop {
        let exercise = sitting.next::<P>();
        print_json(&as_json(&exercise)?)?;
        let question = exercise.position.question(sitting.topic());
        let mark = |word: &str| Ok(Marked::new(&question, exercise.position.read_answer(word)?));
        for attempt in 1.. {
            let Some(marked) = next_answer(&mut lines, mark)? else { return Ok(()) };
            if attempt == 1 {
                sitting.note(&exercise, marked.right);
                sitting.warn_of_trouble();
            }
            print_json(&marked)?;
            if marked.right {
                break;
            }
        }
    }
}

/// The next line that is a move, marked; `None` at the end. Any other gets an error.
fn next_answer(lines: &mut Lines, mark: impl Fn(&str) -> Result<Marked>) -> Result<Option<Marked>> {
    while let Some(line) = lines.read()? {
        let mistake = match line.as_ref().map(|line| line.trim()) {
            Ok("") => continue,
            Ok(word) if word.eq_ignore_ascii_case("quit") => break,
            Ok(word) => match mark(word) {
                Ok(marked) => return Ok(Some(marked)),
                Err(mistake) => mistake.to_string(),
            },
            Err(too_long) => too_long.to_string(),
        };
        print_json(&json!({ "error": mistake }))?;
    }
    Ok(None)
}

fn as_json(exercise: &Exercise<impl Drilled>) -> Result<serde_json::Value> {
    let mut line = serde_json::to_value(exercise.position)?;
    (line["legal"], line["pattern"]) = (json!(exercise.position.legal_moves()), json!(exercise.pattern));
    match exercise.source {
        Source::Game(id, number) => {
            (line["source"], line["id"], line["number"]) = (json!("game"), json!(id), json!(number))
        }
        other => line["source"] = json!(other.to_string()),
    }
    Ok(line)
}
