//! The conversation of one solitaire exercise.

use anyhow::Result;
use blackjack::play::advice::solitaire::Advice;
use blackjack::play::lessons::card;
use blackjack::play::practice::solitaire::response;
use blackjack::play::practice::{Exercise, Topic};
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
    let advice = Advice::of(position);
    loop {
        let turn = placing::ask(console, &title, &position)?;
        if let Some(note) = first_try.take_if(|_| !matches!(turn, Turn::Quit)) {
            note(matches!(turn, Turn::Play(spot) if advice.grade(spot).is_good()));
        }
        match (turn, topic) {
            (Turn::Quit, _) => return Ok(false),
            (Turn::Ask(spot), Topic::Lesson(..)) => {
                console.explain(NOTE, &card::opinion(&position, spot.unwrap_or(card::choice(&position))).join(" "))?
            }
            (Turn::Ask(spot), _) => placing::show_advice(console, &title, &advice, spot)?,
            (Turn::Play(spot), _) => {
                if console.look.drawn {
                    placing::show(console, &title, &position, None)?;
                }
                let is_right = advice.grade(spot).is_good();
                console.explain(if is_right { GOOD } else { NOTE }, &response(topic, &advice, spot).join(" "))?;
                if is_right {
                    return Ok(true);
                }
            }
        }
    }
}
