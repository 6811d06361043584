//! The conversation of one solitaire exercise.

use anyhow::Result;
use blackjack::learning::practice::{Exercise, Puzzle, Question, Topic};
use blackjack::solitaire::Position;

use crate::terminal::console::Console;
use crate::terminal::look::{GOOD, NOTE};
use crate::terminal::placing::{self, Turn};

/// Asks until the answer is right or has been shown. `first_try` is told at once whether the first was right.
/// Returns false if the player quit.
pub fn exercise(
    console: &mut Console,
    topic: Topic,
    exercise: &Exercise<Position>,
    first_try: impl FnOnce(bool),
) -> Result<bool> {
    let (title, position, mut first_try) = (topic.title(), exercise.position, Some(first_try));
    let remark = match topic {
        Topic::Lesson(..) if console.is_live() => "Type card to see the card, or hint for its sum.".into(),
        _ => exercise.source.in_words(topic.game()),
    };
    placing::show(console, &title, &position, Some(&remark))?;
    let question = position.question(topic);
    loop {
        let turn = placing::ask(console, &title, &position)?;
        if let Some(note) = first_try.take_if(|_| !matches!(turn, Turn::Quit)) {
            note(matches!(turn, Turn::Play(spot) if question.is_right(spot)));
        }
        match (turn, question.advice()) {
            (Turn::Quit, _) => return Ok(false),
            (Turn::Ask(spot), None) => {
                console.explain(NOTE, &question.opinion(spot.unwrap_or(question.right_move())).join(" "))?
            }
            (Turn::Ask(spot), Some(advice)) => placing::show_advice(console, &title, advice, spot)?,
            (Turn::Play(spot), _) => {
                if console.look.drawn {
                    placing::show(console, &title, &position, None)?;
                }
                let is_right = question.is_right(spot);
                console.explain(if is_right { GOOD } else { NOTE }, &question.response(spot).join(" "))?;
                if is_right {
                    return Ok(true);
                }
            }
        }
    }
}
