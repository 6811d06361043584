//! Practice for a program: a line for each exercise, and one for each answer.

use anyhow::Result;
use blackjack::play::advice::solitaire::Advice;
use blackjack::play::practice::{self, Exercise, Source, Topic};
use blackjack::solitaire::{Position, Spot};
use serde_json::json;

use super::sitting::Sitting;
use crate::commands::print_json;
use crate::input::Lines;
use crate::terminal::placing;

pub fn serve(mut sitting: Sitting) -> Result<()> {
    let mut lines = Lines::default();
    loop {
        let exercise = sitting.next();
        print_json(&as_json(&exercise)?)?;
        let advice = Advice::of(exercise.position);
        for attempt in 1.. {
            let Some(spot) = read_answer(&mut lines, &exercise.position)? else { return Ok(()) };
            let (grade, [_, reason]) = (advice.grade(spot), practice::response(Topic::Anything, &advice, spot));
            if attempt == 1 {
                sitting.note(&exercise, grade.is_good());
                sitting.warn_of_trouble();
            }
            print_json(
                &json!({ "right": grade.is_good(), "cost": advice.cost(spot), "grade": grade, "reason": reason }),
            )?;
            if grade.is_good() {
                break;
            }
        }
    }
}

/// The next line that is a move; `None` at the end. Any other gets an error.
fn read_answer(lines: &mut Lines, position: &Position) -> Result<Option<Spot>> {
    while let Some(line) = lines.read()? {
        let mistake = match line.as_ref().map(|line| line.trim()) {
            Ok("") => continue,
            Ok(word) if word.eq_ignore_ascii_case("quit") => break,
            Ok(word) => match placing::free_spot(position, word) {
                Ok(spot) => return Ok(Some(spot)),
                Err(mistake) => mistake.to_string(),
            },
            Err(too_long) => too_long.to_string(),
        };
        print_json(&json!({ "error": mistake }))?;
    }
    Ok(None)
}

fn as_json(exercise: &Exercise) -> Result<serde_json::Value> {
    let mut line = serde_json::to_value(exercise.position)?;
    (line["legal"], line["pattern"]) = (json!(exercise.position.moves().collect::<Vec<_>>()), json!(exercise.pattern));
    match exercise.source {
        Source::Game(id, number) => {
            (line["source"], line["id"], line["number"]) = (json!("game"), json!(id), json!(number))
        }
        other => line["source"] = json!(other.to_string()),
    }
    Ok(line)
}
