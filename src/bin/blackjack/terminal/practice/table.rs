//! The conversation of one table exercise.

use anyhow::Result;
use blackjack::learning::lessons;
use blackjack::learning::practice::table::{prompt, read_answer, setting};
use blackjack::learning::practice::{Exercise, Puzzle, Question, Topic};
use blackjack::table::Position;

use crate::terminal::console::{Console, Reply};
use crate::terminal::look::{GOOD, NOTE, STRONG};
use crate::terminal::table_screen;

const HELP: &str = "Answer with a bet, or with hit (h) or hold (s), as asked.
Type hint to see the answer, card to see the lessons' strategy, or quit.";

/// Asks until the answer is right. `first_try` is told at once whether the first was. Returns false if the player quit.
pub fn exercise(
    console: &mut Console,
    topic: Topic,
    exercise: &Exercise<Position>,
    first_try: impl FnOnce(bool),
) -> Result<bool> {
    let (position, mut first_try) = (exercise.position, Some(first_try));
    show(console, topic, exercise)?;
    let question = position.question(topic);
    // The word `card` is no answer.
    let parse =
        |word: &str| Ok((!word.eq_ignore_ascii_case("card")).then(|| read_answer(&position, word)).transpose()?);
    loop {
        let answer = match console.ask(prompt(&position), HELP, parse)? {
            Reply::Quit => return Ok(false),
            Reply::Hint => None,
            Reply::Answer(None) => {
                console.explain_all(lessons::table::card())?;
                continue;
            }
            Reply::Answer(answer) => answer,
        };
        let is_right = answer.is_some_and(|answer| question.is_right(answer));
        if let Some(note) = first_try.take() {
            note(is_right);
        }
        let words = answer.map_or_else(|| question.opinion(question.right_move()), |answer| question.response(answer));
        console.explain(if is_right { GOOD } else { NOTE }, &words.join(" "))?;
        if is_right {
            return Ok(true);
        }
    }
}

fn show(console: &mut Console, topic: Topic, Exercise { position, source, .. }: &Exercise<Position>) -> Result<()> {
    console.clear()?;
    console.say(console.look.paint(STRONG, topic.title()))?;
    let remark = match topic {
        Topic::Lesson(..) => "Type card to see the strategy, or hint for the answer.".into(),
        _ => source.in_words(topic.game()),
    };
    console.explain(NOTE, &remark)?;
    console.explain_all(vec![String::new(), setting(position), table_screen::net_wins(position), String::new()])?;
    console.say_all(table_screen::deck(position.unseen()))?;
    console.say("")?;
    Ok(console.say_all(table_screen::hand_in_play(position))?)
}
