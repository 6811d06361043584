//! The conversation of one exercise.

use anyhow::Result;
use blackjack::play::advice::solitaire::Advice;
use blackjack::play::lessons::card;
use blackjack::play::practice::{self, Exercise, Topic};

use super::console::Console;
use super::look::{GOOD, NOTE};
use super::placing::{self, Turn};

/// Asks until the answer is right or has been shown. `first_try` is told at once whether the first was right.
/// Returns false if the player quit.
pub fn exercise(
    console: &mut Console,
    topic: Topic,
    exercise: &Exercise,
    first_try: impl FnOnce(bool),
) -> Result<bool> {
    let (title, position, mut first_try) = (topic.title(), exercise.position, Some(first_try));
    placing::show(console, &title, &position, Some(&exercise.source.in_words()))?;
    let advice = Advice::of(position);
    loop {
        let turn = placing::ask(console, &position)?;
        let is_right = match turn {
            Turn::Play(spot) => advice.grade(spot).is_good(),
            Turn::Ask(_) => false,
            Turn::Quit => return Ok(false),
        };
        if let Some(note) = first_try.take() {
            note(is_right);
        }
        let Turn::Play(spot) = turn else {
            placing::show_advice(console, &title, &advice, if let Turn::Ask(spot) = turn { spot } else { None })?;
            continue;
        };
        if console.look.drawn {
            placing::show(console, &title, &position, None)?;
        }
        console.explain(if is_right { GOOD } else { NOTE }, &practice::response(&advice, spot).join(" "))?;
        if is_right {
            if let Topic::Lesson(_) = topic {
                console.explain(NOTE, &card::sum(&position))?;
            }
            return Ok(true);
        }
    }
}
